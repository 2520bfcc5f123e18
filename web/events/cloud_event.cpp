#include "web/events/cloud_event.hpp"

#include <fmt/core.h>

#include "persistence/forms/json_form.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast {
namespace {

Json envelope_of(const StoredEvent& event, std::string_view source) {
  Json::object_t envelope;
  envelope["specversion"] = "1.0";
  envelope["id"] = event.id;
  envelope["source"] = source;
  envelope["type"] = event.type;
  envelope["subject"] = event.aggregate_id;
  envelope["time"] = format_time(event.time);
  envelope["datacontenttype"] = "application/json";
  envelope["dataschema"] =
      fmt::format("urn:ordercast:schema:{}:{}", event.type, event.schema_version);
  envelope["partitionkey"] = event.ordering_key;
  envelope["sequence"] = fmt::format("{:020}", event.position);
  envelope["aggregateversion"] = event.aggregate_version;
  envelope["correlationid"] = event.correlation_id;
  envelope["causationid"] = event.causation_id;
  if (event.traceparent) envelope["traceparent"] = *event.traceparent;
  return envelope;
}

}  // namespace

Json cloud_event(const StoredEvent& event, std::string_view source) {
  Json envelope = envelope_of(event, source);
  Json data = Json::parse(event.payload);
  // Proves that the data is what its type promises.
  event_from_form(event.type, event.schema_version, data);
  envelope["data"] = std::move(data);
  return envelope;
}

Json listed_event(const StoredEvent& event, std::string_view source) {
  try {
    return cloud_event(event, source);
  } catch (const std::exception&) {
    Json envelope = envelope_of(event, source);
    envelope["damaged"] = true;
    return envelope;
  }
}

}  // namespace ordercast
