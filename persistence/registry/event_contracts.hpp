#pragma once

#include "domain/webhooks/endpoint.hpp"
#include "persistence/contracts/shipped.hpp"
#include "persistence/registry/versions.hpp"

namespace ordercast::schemas {

// Registers those of the binary's contracts that the registry lacks.
void register_shipped_contracts(Database& database);

// The contracts under which events are sent now: of each type, the latest of each major version.
class EventContracts {
 public:
  explicit EventContracts(Database& database);

  // By type, oldest major version first.
  const std::map<std::string, Versions>& versions() const { return versions_; }
  Contract contract_of(const Version& version) const;

  // The oldest major version from `major` on, or else the newest.
  const Version& version_for(const std::string& type, int major) const;
  const Version& version_for(const std::string& type, const EndpointSettings& endpoint) const;

  // The newest major versions, for a new endpoint.
  std::vector<MajorPin> current_pins() const;

  EventShapes shapes_for(const EndpointSettings& endpoint) const;
  // For a reader that is no endpoint.
  EventShapes shapes_for(int major) const;

 private:
  Database& database_;
  std::map<std::string, Versions> versions_;
};

}  // namespace ordercast::schemas
