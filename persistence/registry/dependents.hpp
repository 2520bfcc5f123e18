#pragma once

#include "persistence/compatibility/compatibility.hpp"
#include "persistence/registry/event_contracts.hpp"

namespace ordercast::schemas {

// An endpoint that subscribes to an event type, paused or not.
struct Dependent {
  std::string endpoint_id;
  int major;
  bool has_declared_fields;
  // What it is sent.
  std::vector<std::string> fields;

  bool reads(std::string_view field) const;
};

std::vector<Dependent> dependents_of(Database& database, const EventContracts& contracts,
                                     const std::string& type);

// Refuses each field that `next` drops while an endpoint depends on it. An endpoint that has
// declared no fields depends on all those of its major version, and is not touched by a new one.
Verdict check_dependents(const Contract& current, const Contract& next,
                         const std::vector<Dependent>& dependents);

// Refuses each field that `next` drops without its having been deprecated.
Verdict check_deprecations(const Contract& current, const Contract& next);

}  // namespace ordercast::schemas
