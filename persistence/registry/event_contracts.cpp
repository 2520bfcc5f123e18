#include "persistence/registry/event_contracts.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "persistence/system/log.hpp"

namespace ordercast::schemas {
namespace {

void register_shipped(Database& database, const std::string& type, const Contract& contract) {
  const Submission submission{.text = contract.schema().json().dump(), .schema = contract.schema()};
  const std::string guid = submission.guid();
  Versions versions = versions_of(database, type, Deleted::shown);
  std::erase_if(versions, [&](const Version& each) { return each.major != contract.major; });
  const bool is_retired = !versions.empty() && std::ranges::all_of(versions, &Version::is_deleted);
  if (is_retired || std::ranges::contains(versions, guid, &Version::guid)) return;
  const auto is_users_own = [](const Version& each) {
    return !each.is_shipped && !each.is_deleted;
  };
  if (std::ranges::any_of(versions, is_users_own)) {
    // It would take back the fields that their version promises.
    return spdlog::info("{} keeps the schema that was registered for it, not this build's", type);
  }
  add_version(database, type, submission, contract.major, true);
}

}  // namespace

void register_shipped_contracts(Database& database) {
  database.transaction([&] {
    lock_registry(database);
    for (const auto& [type, lineage] : shipped_contracts()) {
      for (const Contract& contract : lineage) register_shipped(database, type, contract);
    }
  });
}

EventContracts::EventContracts(Database& database) : database_(database) {
  for (Version& version : latest_event_versions(database)) {
    if (shipped_contracts().contains(version.subject))
      versions_[version.subject].push_back(version);
  }
}

Contract EventContracts::contract_of(const Version& version) const {
  return {schema_of(database_, version), *version.major};
}

const Version& EventContracts::version_for(const std::string& type, int major) const {
  const Versions& majors = versions_.at(type);
  const auto found = std::ranges::lower_bound(majors, std::optional(major), {}, &Version::major);
  return found == majors.end() ? majors.back() : *found;
}

const Version& EventContracts::version_for(const std::string& type,
                                           const EndpointSettings& endpoint) const {
  const auto pin = std::ranges::find(endpoint.pins, type, &MajorPin::type);
  return version_for(type, pin == endpoint.pins.end() ? 1 : pin->major);
}

std::vector<MajorPin> EventContracts::current_pins() const {
  std::vector<MajorPin> pins;
  for (const auto& [type, majors] : versions_) {
    if (majors.back().major > 1) pins.push_back({type, *majors.back().major});
  }
  return pins;
}

EventShapes EventContracts::shapes_for(const EndpointSettings& endpoint) const {
  EventShapes shapes;
  for (const auto& [type, majors] : versions_) {
    const Version& version = version_for(type, endpoint);
    const Lineage& lineage = shipped_contracts().at(type);
    const bool is_stored_form = version.is_shipped && version.major == lineage.back().major;
    if (is_stored_form && !endpoint.fields) continue;
    shapes[type] = shape_for(lineage, contract_of(version), endpoint.fields);
  }
  return shapes;
}

EventShapes EventContracts::shapes_for(int major) const {
  EndpointSettings reader;
  for (const auto& [type, majors] : versions_) reader.pins.push_back({type, major});
  return shapes_for(reader);
}

}  // namespace ordercast::schemas
