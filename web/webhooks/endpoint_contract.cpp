#include "web/webhooks/endpoint_contract.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "persistence/forms/event_catalogue.hpp"
#include "persistence/schemas/limits.hpp"

namespace ordercast {
namespace {

std::string read_field(const Json& value) {
  require_name(string_in(value));
  return (string_in(value).starts_with('/') ? "" : "/") + string_in(value);
}

void read_pins(const Fields& given, const Json& majors, const schemas::EventContracts& contracts,
               std::vector<MajorPin>& pins) {
  for (const auto& member : majors.items()) {
    const std::string& type = member.key();
    if (!contracts.versions().contains(type)) given.refuse(type, "is not a type that is sent");
    const auto major = int(given.integer(type, 1, INT32_MAX).value_or(0));
    if (contracts.version_for(type, major).major != major) {
      given.refuse(type, "must be a major version that the registry has");
    }
    std::erase_if(pins, [&](const MajorPin& pin) { return pin.type == type; });
    pins.push_back({type, major});
  }
}

}  // namespace

void read_endpoint_contract(const Json& body, const Fields& fields,
                            const schemas::EventContracts& contracts, EndpointSettings& settings) {
  if (const Json* majors = fields.find("major_versions")) {
    read_pins(Fields::open(*majors, "/major_versions"), *majors, contracts, settings.pins);
  } else if (body.contains("major_versions")) {
    settings.pins = contracts.current_pins();
  }
  if (body.contains("fields")) {
    settings.fields = fields.items("fields", 0, limits::declared_fields, read_field);
  }
  const bool is_changed =
      body.contains("fields") || body.contains("major_versions") || body.contains("event_types");
  if (!settings.fields || !is_changed) return;
  std::vector<schemas::Contract> sent;
  for (const std::string& type : published_types_matching(settings.event_types)) {
    sent.push_back(contracts.contract_of(contracts.version_for(type, settings)));
  }
  for (std::size_t i = 0; i < settings.fields->size(); ++i) {
    const std::string& field = (*settings.fields)[i];
    if (std::ranges::any_of(sent, [&](const auto& each) { return each.carries(field); })) continue;
    throw invalid_field(
        fmt::format("/fields/{}", i),
        fmt::format("must be a field of an event that the endpoint is sent, which {} is not; write "
                    "it as a JSON pointer into the data, such as /lines/*/sku",
                    field));
  }
}

Json major_versions_of(const EndpointSettings& settings, const schemas::EventContracts& contracts) {
  Json majors = Json::object();
  for (const std::string& type : published_types_matching(settings.event_types)) {
    majors[type] = *contracts.version_for(type, settings).major;
  }
  return majors;
}

}  // namespace ordercast
