#include "web/events/cloud_event.hpp"

#include <fmt/core.h>

#include "persistence/contracts/reshape.hpp"
#include "persistence/contracts/shipped.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_writer.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/notifications/messages.hpp"

namespace ordercast {
namespace {

JsonWriter& write_attributes(JsonWriter& json, const StoredEvent& event, std::string_view source,
                             int major) {
  json.field("specversion", "1.0")
      .field("id", event.id)
      .field("source", source)
      .field("type", event.type)
      .field("subject", event.aggregate_id)
      .field("time", event.time)
      .field("datacontenttype", "application/json")
      .field("dataschema", schemas::contract_uri(event.type, major))
      .field("partitionkey", event.ordering_key)
      .field("sequence", sequence_text(event.position))
      .field("aggregateversion", event.aggregate_version)
      .field("correlationid", event.correlation_id)
      .field("causationid", event.causation_id);
  if (event.traceparent) json.field("traceparent", event.traceparent);
  return json;
}

}  // namespace

std::string enveloped(const StoredEvent& event, std::string_view source, int major,
                      std::string_view data) {
  return json_object([&](JsonWriter& json) {
    write_attributes(json, event, source, major).field("data", RawJson(data));
  });
}

std::string cloud_event(const StoredEvent& event, std::string_view source,
                        const EventShapes& shapes) {
  // Decoding proves that a stored payload is what its type promises.
  const int major =
      event.is_fresh
          ? event.schema_version
          : type_of(decode_event(event.type, event.schema_version, event.payload)).schema_version;
  const std::string type(event.type);
  const std::string upgraded = major == event.schema_version
                                   ? ""
                                   : schemas::upgraded(type, event.schema_version, event.payload);
  const std::string_view data = upgraded.empty() ? event.payload : upgraded;
  const auto shape = shapes.find(type);
  if (shape == shapes.end()) return enveloped(event, source, major, data);
  return enveloped(event, source, shape->second.major, schemas::reshaped(data, shape->second));
}

std::string listed_event(const StoredEvent& event, std::string_view source,
                         const EventShapes& shapes) {
  try {
    return cloud_event(event, source, shapes);
  } catch (const std::exception&) {
    return json_object([&](JsonWriter& json) {
      write_attributes(json, event, source, event.schema_version).field("damaged", true);
    });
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
  return enveloped(event, source, event.schema_version, "{}");
}

std::string sequence_text(Position position) {
  return fmt::format("{:020}", position);
}

SharedEvents as_shown_to(Scope scope, Database& database, SharedEvents events) {
  return scope == Scope::read ? events : with_messages(database, std::move(events));
}

}  // namespace ordercast
