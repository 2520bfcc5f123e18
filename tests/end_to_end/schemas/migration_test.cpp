#include <csignal>

#include "persistence/schemas/schema.hpp"
#include "tests/end_to_end/schemas/registry_client.hpp"
#include "tests/support/paths.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

class Migration : public RegistryTest {
 protected:
  Migration() { stock("mug", 100); }

  Finished take_step(const std::string& step) const {
    return run_to_end({source_path("docs/examples/nested_customer.sh"), step},
                      {"ORDERCAST_URL=" + service.address.url, "ORDERCAST_API_KEY=" + admin_key,
                       "no_proxy=127.0.0.1"});
  }

  // The id of a new endpoint for order.placed.
  std::string endpoint_for(const Receiver& target, Json settings = Json::object()) const {
    settings.update({{"url", target.url()}, {"event_types", {"order.placed"}}});
    return service.post("/v1/webhook-endpoints", settings).id();
  }

  Response change(const std::string& endpoint_id, const Json& settings) const {
    return service.send("PATCH", "/v1/webhook-endpoints/" + endpoint_id, settings);
  }

  static Json event_for(const Receiver& target, const std::string& order_id) {
    EXPECT_TRUE(eventually([&] { return !target.accepted_types(order_id).empty(); }));
    for (const Json& event : target.accepted()) {
      if (event["subject"] == order_id) return event;
    }
    return Json::object();
  }

  Json readers_of(const std::string& field) const {
    return service.read(
        "/registry/subjects/order.placed/dependents")[0]["fields"][field]["endpoints"];
  }

  const Json nested{{"id", "c1"}};
  const std::string first_major = "urn:ordercast:schema:order.placed:1";
  const std::string second_major = "urn:ordercast:schema:order.placed:2";
};

TEST_F(Migration, TurnsAFlatCustomerIdIntoANestedCustomerAndBreaksNobody) {
  Receiver billing;
  const std::string legacy_id = endpoint_for(receiver);
  const std::string billing_id = endpoint_for(billing, {{"fields", {"customer_id", "/total"}}});
  const std::string oldest = confirmed({{"mug", 1}});
  EXPECT_EQ(event_for(billing, oldest)["data"], Json({{"customer_id", "c1"}, {"total", 1000}}));

  ASSERT_EQ(take_step("add").exit_code, 0);
  const Json both = event_for(receiver, confirmed({{"mug", 1}}));
  EXPECT_EQ(both["data"]["customer_id"], "c1");
  EXPECT_EQ(both["data"]["customer"], nested);
  EXPECT_THAT(take_step("remove").output, HasSubstr("FIELD_NOT_DEPRECATED at /customer_id"));

  ASSERT_EQ(take_step("deprecate").exit_code, 0);
  EXPECT_EQ(readers_of("/customer_id"), Json::array({legacy_id, billing_id}));
  const Finished early = take_step("remove");
  EXPECT_NE(early.exit_code, 0);
  EXPECT_THAT(early.output, HasSubstr("still read it: " + billing_id + '.'));

  ASSERT_EQ(change(billing_id, {{"fields", {"/customer/id", "/total"}}}).status, 200);
  ASSERT_EQ(take_step("remove").exit_code, 0);
  service.restart(SIGTERM);
  const std::string newest = confirmed({{"mug", 1}});
  EXPECT_EQ(event_for(billing, newest)["data"], Json({{"customer", nested}, {"total", 1000}}));
  EXPECT_EQ(event_for(receiver, newest)["data"]["customer_id"], "c1");
  EXPECT_EQ(event_for(receiver, newest)["dataschema"], first_major);

  // A new endpoint is pinned to the new major version, and gets the old events in it too.
  Receiver newcomer;
  endpoint_for(newcomer, {{"start", "beginning"}});
  const Json replayed = event_for(newcomer, oldest);
  EXPECT_EQ(replayed["dataschema"], second_major);
  EXPECT_EQ(replayed["data"]["customer"], nested);
  EXPECT_FALSE(replayed["data"].contains("customer_id"));
  const Json message = service.read("/asyncapi.json")["components"]["messages"]["order.placed"];
  EXPECT_FALSE(schemas::Schema(message["payload"].dump()).violation_in(replayed));
  EXPECT_EQ(message["examples"][0]["payload"]["data"]["customer"], nested);
}

TEST_F(Migration, RetiresAMajorVersionOnceNoEndpointIsPinnedToIt) {
  const std::string id = endpoint_for(receiver);
  confirmed({{"mug", 1}});
  for (const char* step : {"add", "deprecate", "remove"}) ASSERT_EQ(take_step(step).exit_code, 0);
  const auto pulled = [&](const std::string& query) {
    return service.read("/v1/events?type=order.placed" + query)["data"][0]["dataschema"];
  };
  EXPECT_EQ(pulled(""), first_major);
  EXPECT_EQ(pulled("&major=2"), second_major);

  service.send("PUT", "/registry/subjects/order.placed/versions/3/deprecation", Json::object());
  EXPECT_EQ(service.read("/registry/subjects/order.placed/dependents")[0]["deprecated"], true);
  EXPECT_THAT(take_step("retire").output, HasSubstr(id));
  EXPECT_EQ(change(id, {{"major_versions", {{"order.placed", 3}}}}).status, 422);
  EXPECT_EQ(change(id, {{"major_versions", {{"order.placed", 2}}}}).body["major_versions"],
            Json({{"order.placed", 2}}));
  ASSERT_EQ(take_step("retire").exit_code, 0);
  service.restart(SIGTERM);
  EXPECT_EQ(pulled(""), second_major);
  EXPECT_EQ(event_for(receiver, confirmed({{"mug", 1}}))["dataschema"], second_major);
}

TEST_F(Migration, KeepsAnOptionalFieldForAnEndpointThatHasDeclaredNone) {
  const std::string id = endpoint_for(receiver);
  Json schema = latest_schema("order.placed");
  schema["properties"]["reference"]["deprecated"] = true;
  ASSERT_EQ(add("order.placed", schema).status, 200);
  schema["properties"].erase("reference");
  EXPECT_EQ(add("order.placed", schema).body["findings"][0]["rule"], "FIELD_IN_USE");
  change(id, {{"fields", {"/lines/*/sku", "/metadata/channel"}}});
  ASSERT_EQ(add("order.placed", schema).status, 200);
  const Json extra{{"reference", "A-1"}, {"metadata", {{"channel", "web"}, {"till", 2}}}};
  EXPECT_EQ(event_for(receiver, confirmed({{"mug", 1}}, extra))["data"],
            Json::parse(R"({"lines": [{"sku": "mug"}], "metadata": {"channel": "web"}})"));
  EXPECT_FALSE(
      service.read("/v1/events?type=order.placed")["data"][0]["data"].contains("reference"));
}

TEST_F(Migration, RefusesAMisspeltFieldAndAPromiseThatCannotBeKept) {
  const std::string id = endpoint_for(receiver);
  EXPECT_EQ(change(id, {{"fields", {"/total", "/custmer_id"}}}).body["errors"][0]["pointer"],
            "/fields/1");
  Json schema = latest_schema("order.placed");
  schema["$id"] = second_major;
  schema["properties"]["total"]["maximum"] = 100;
  EXPECT_EQ(add("order.placed", schema).body["findings"][0]["witness"]["total"], 101);
}

TEST_F(Migration, PublishesWithoutAKeyADocumentThatItsEventsFit) {
  subscribe();
  const std::string id = confirmed({{"mug", 2}}, {{"contact", {{"email", "a@example.com"}}}});
  pay(id, "ok");
  ship(id);
  service.post(path + "/tests");
  ASSERT_TRUE(eventually([&] { return receiver.accepted_types(id).size() >= 7; }));
  const Json messages =
      ApiClient{{service.address.url, ""}}.read("/asyncapi.json")["components"]["messages"];
  std::vector<Json> events = receiver.accepted();
  for (const Json& message : messages) events.push_back(message["examples"][0]["payload"]);
  for (const Json& event : events) {
    const auto violation =
        schemas::Schema(messages.at(event["type"].get<std::string>())["payload"].dump())
            .violation_in(event);
    EXPECT_FALSE(violation) << event << violation->pointer << ' ' << violation->detail;
  }
}

}  // namespace
}  // namespace ordercast::test
