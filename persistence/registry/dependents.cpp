#include "persistence/registry/dependents.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "domain/values/id.hpp"
#include "domain/webhooks/limits.hpp"
#include "persistence/contracts/reshape.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/webhooks/endpoints.hpp"

namespace ordercast::schemas {
namespace {

// Only the outermost of them.
std::vector<Field> dropped_fields(const Contract& current, const Contract& next) {
  std::vector<Field> dropped;
  for (const Field& field : current.fields()) {
    const bool is_told = !dropped.empty() && is_within(field.pointer, dropped.back().pointer);
    if (!is_told && !next.carries(field.pointer)) dropped.push_back(field);
  }
  return dropped;
}

}  // namespace

bool Dependent::reads(std::string_view field) const {
  return std::ranges::any_of(fields,
                             [&](const std::string& sent) { return overlaps(sent, field); });
}

std::vector<Dependent> dependents_of(Database& database, const EventContracts& contracts,
                                     const std::string& type) {
  std::vector<Dependent> dependents;
  for (const StoredEndpoint& stored :
       list_endpoints(database, format_uuid({}), limits::webhook_endpoints)) {
    const EndpointSettings& settings = stored.endpoint.settings;
    if (!std::ranges::contains(published_types_matching(settings.event_types), type)) continue;
    const Contract contract = contracts.contract_of(contracts.version_for(type, settings));
    dependents.push_back({stored.endpoint.id, contract.major, settings.fields.has_value(),
                          contract.fields_for(settings.fields)});
  }
  return dependents;
}

Verdict check_dependents(const Contract& current, const Contract& next,
                         const std::vector<Dependent>& dependents) {
  Verdict verdict;
  for (const Field& field : dropped_fields(current, next)) {
    std::vector<std::string> readers;
    for (const Dependent& dependent : dependents) {
      const bool is_concerned = dependent.major == next.major ||
                                (next.major != current.major && dependent.has_declared_fields);
      if (is_concerned && dependent.reads(field.pointer)) readers.push_back(dependent.endpoint_id);
    }
    if (readers.empty()) continue;
    verdict.refusals.push_back(
        {"FIELD_IN_USE", field.pointer,
         fmt::format("FIELD_IN_USE at {}: these endpoints still read it: {}.", field.pointer,
                     fmt::join(readers, ", "))});
  }
  return verdict;
}

Verdict check_deprecations(const Contract& current, const Contract& next) {
  Verdict verdict;
  for (const Field& field : dropped_fields(current, next)) {
    if (field.is_deprecated) continue;
    verdict.refusals.push_back(
        {"FIELD_NOT_DEPRECATED", field.pointer,
         fmt::format("FIELD_NOT_DEPRECATED at {}: before it is removed, register a version that "
                     "marks it \"deprecated\": true.",
                     field.pointer)});
  }
  return verdict;
}

}  // namespace ordercast::schemas
