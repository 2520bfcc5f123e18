#include "web/events/cloud_event.hpp"

#include <fmt/core.h>

#include "persistence/forms/json_writer.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/notifications/messages.hpp"

namespace ordercast {
namespace {

JsonWriter& write_attributes(JsonWriter& json, const StoredEvent& event, std::string_view source) {
  json.field("specversion", "1.0")
      .field("id", event.id)
      .field("source", source)
      .field("type", event.type)
      .field("subject", event.aggregate_id)
      .field("time", event.time)
      .field("datacontenttype", "application/json")
      .field("dataschema",
             fmt::format("urn:ordercast:schema:{}:{}", event.type, event.schema_version))
      .field("partitionkey", event.ordering_key)
      .field("sequence", sequence_text(event.position))
      .field("aggregateversion", event.aggregate_version)
      .field("correlationid", event.correlation_id)
      .field("causationid", event.causation_id);
  if (event.traceparent) json.field("traceparent", event.traceparent);
  return json;
}

}  // namespace

std::string cloud_event(const StoredEvent& event, std::string_view source) {
  // Proves that the payload is what its type promises.
  decode_event(event.type, event.schema_version, event.payload);
  return json_object([&](JsonWriter& json) {
    write_attributes(json, event, source).field("data", RawJson(event.payload));
  });
}

std::string listed_event(const StoredEvent& event, std::string_view source) {
  try {
    return cloud_event(event, source);
  } catch (const std::exception&) {
    return json_object(
        [&](JsonWriter& json) { write_attributes(json, event, source).field("damaged", true); });
  }
}

std::string test_event(const std::string& id, std::string_view source,
                       const std::string& endpoint_id, Time now) {
  const StoredEvent event{.id = id,
                          .type = "webhook.test",
                          .aggregate_id = endpoint_id,
                          .ordering_key = endpoint_id,
                          .correlation_id = id,
                          .causation_id = id,
                          .time = now};
  return json_object([&](JsonWriter& json) {
    write_attributes(json, event, source).field("data", RawJson("{}"));
  });
}

std::string sequence_text(Position position) {
  return fmt::format("{:020}", position);
}

SharedEvents as_shown_to(Scope scope, Database& database, SharedEvents events) {
  return scope == Scope::read ? events : with_messages(database, std::move(events));
}

}  // namespace ordercast
