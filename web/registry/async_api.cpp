#include "web/registry/async_api.hpp"

#include <nlohmann/json.hpp>

#include "persistence/contracts/reshape.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/registry/event_contracts.hpp"
#include "web/events/cloud_event.hpp"

namespace ordercast {
namespace {

Json envelope_schema(const std::string& type, const schemas::Contract& contract) {
  Json envelope{{"type", "object"}};
  const auto attribute = [&](const char* name, const char* description,
                             Json more = Json::object()) {
    more.emplace("type", "string");
    more["description"] = description;
    envelope["properties"][name] = std::move(more);
    envelope["required"] += name;
  };
  attribute("specversion", "The version of CloudEvents.", {{"const", "1.0"}});
  attribute("id", "With `source`, what to deduplicate on.");
  attribute("source", "This installation.");
  attribute("type", "What happened.", {{"const", type}});
  attribute("subject", "The id of what it happened to.");
  attribute("time", "When it happened.", {{"format", "date-time"}});
  attribute("datacontenttype", "The media type of `data`.", {{"const", "application/json"}});
  attribute("dataschema", "The contract of `data`, ending in its major version.",
            {{"const", schemas::contract_uri(type, contract.major)}});
  attribute("partitionkey", "Events with the same key arrive in order.");
  attribute("sequence", "The position in the outbox, padded so that it compares as text.");
  attribute("aggregateversion", "The subject's version after the event.", {{"type", "integer"}});
  attribute("correlationid", "Shared by everything that one request set off.");
  attribute("causationid", "The event or request that caused it.");
  envelope["properties"]["traceparent"] = {{"type", "string"},
                                           {"description", "The request's, if it had one."}};
  envelope["properties"]["data"] = contract.schema().json();
  envelope["required"] += "data";
  return envelope;
}

// The shipped example, sent the way a real event would be.
Json example_of(const std::string& type, const schemas::Contract& contract,
                const std::string& source) {
  const schemas::Lineage& lineage = schemas::shipped_contracts().at(type);
  const Json& data = lineage.back().schema().json().at("examples").at(0);
  const std::string id = "01934f60-2a7c-7d19-8c55-0f3e9b4a6d12";
  const std::string request = "01934f60-2a7b-7b02-a6e1-5c8d2f7e9a34";
  const std::string subject =
      data.value(type.substr(0, type.find('.')) + "_id", data.value("sku", request));
  const std::string key = data.value("order_id", subject);
  const StoredEvent event{.position = 1,
                          .id = id,
                          .type = type,
                          .aggregate_id = subject,
                          .aggregate_version = 1,
                          .ordering_key = key,
                          .correlation_id = request,
                          .causation_id = request,
                          .time = parse_time("2027-01-02T10:00:00Z")};
  return parse_json(enveloped(event, source, contract.major,
                              schemas::reshaped(data.dump(), shape_for(lineage, contract))));
}

}  // namespace

std::string async_api(Database& database, const std::string& source, const std::string& version) {
  Json document = parse_json(R"json({
    "asyncapi": "3.0.0",
    "info": {
      "title": "ordercast events",
      "description": "CloudEvents, sent as signed webhooks and readable at /v1/events."
    },
    "defaultContentType": "application/cloudevents+json",
    "channels": {
      "events": {"address": null, "description": "The URL of each webhook endpoint."}
    },
    "operations": {
      "sendEvent": {"action": "send", "channel": {"$ref": "#/channels/events"}}
    }
  })json");
  document["info"]["version"] = version;
  const schemas::EventContracts contracts(database);
  for (const auto& [type, majors] : contracts.versions()) {
    const schemas::Contract contract = contracts.contract_of(majors.back());
    const Json& shipped = schemas::shipped_contracts().at(type).back().schema().json();
    const Json& schema = contract.schema().json();
    const bool is_described = schema.contains("description") && schema["description"].is_string();
    document["channels"]["events"]["messages"][type] = {{"$ref", "#/components/messages/" + type}};
    document["components"]["messages"][type] = {
        {"name", type},
        {"summary", (is_described ? schema : shipped)["description"]},
        {"payload", envelope_schema(type, contract)},
        {"examples", Json::array({{{"payload", example_of(type, contract, source)}}})},
        {"x-registry-version", majors.back().number},
        {"x-deprecated", majors.back().is_deprecated}};
  }
  return document.dump();
}

}  // namespace ordercast
