#include "persistence/system/clock.hpp"
#include "tests/end_to_end/schemas/registry_client.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

class Door : public RegistryTest {
 protected:
  Response open_source(const Json& types) {
    Response response =
        service.post("/v1/inbound-sources", {{"name", "partner"}, {"event_types", types}});
    secret = response.body.value("secret", "");
    return response;
  }

  Response send(const std::string& type, const std::vector<Json>& data) const {
    Json events;
    for (const Json& each : data) {
      events.push_back({{"specversion", "1.0"},
                        {"source", "/partner"},
                        {"id", each.dump()},
                        {"type", type},
                        {"data", each}});
    }
    return service.post("/v1/inbound/partner", events,
                        signature_headers({secret}, "message", system_time(), events.dump()));
  }

  const Json up_to_ten{{"properties", {{"quantity", {{"maximum", 10}}}}}};
};

TEST_F(Door, RefusesARequestInWhichAnEventBreaksItsSchema) {
  open_source(Json::array({"stock.received"}));
  ASSERT_EQ(add("stock.received", up_to_ten).status, 200);
  const Json few{{"sku", "mug"}, {"quantity", 10}};
  const Response refused = send("stock.received", {few, {{"sku", "mug"}, {"quantity", 11}}});
  EXPECT_EQ(refused.code(), "schema_violation");
  EXPECT_EQ(refused.body["errors"][0],
            Json({{"pointer", "/1/data/quantity"}, {"detail", "must be at most 10"}}));
  EXPECT_EQ(send("stock.received", {few}).body["data"][0]["status"], "applied");
  EXPECT_EQ(level("mug")["on_hand"], 10);
}

TEST_F(Door, StoresEventsOfATypeThatHasASchemaOfItsOwn) {
  EXPECT_EQ(open_source(Json::array({"pallet.weighed"})).status, 422);
  add("pallet.weighed", up_to_ten);
  ASSERT_EQ(open_source(Json::array({"pallet.weighed"})).status, 201);
  const Json light{{"quantity", 1}};
  EXPECT_EQ(send("pallet.weighed", {Json{{"quantity", 11}}}).status, 422);
  EXPECT_EQ(send("pallet.weighed", {light}).body["data"][0]["status"], "stored");
  EXPECT_EQ(send("pallet.weighed", {light}).body["data"][0]["status"], "duplicate");
  EXPECT_EQ(service.read_all("/v1/inbound-sources/partner/events").at(0)["data"], light);
  remove("pallet.weighed");
  EXPECT_EQ(send("pallet.weighed", {Json{{"quantity", 2}}}).status, 422);
}

TEST_F(Door, HoldsRecordsToTheLatestVersionOfTheirSchema) {
  const Json table = Json::parse(R"({
    "columns": {"id": "text", "quantity": "double"}, "partition_key": ["id"],
    "feeds": [{"record": "pallet.weighed", "columns": {"id": "/id", "quantity": "/data/quantity"}}]})");
  const Response created = service.send("PUT", "/v1/tables/pallets", table);
  ASSERT_EQ(created.status, 201) << created;
  const auto post = [&](int quantity) {
    const Json record{
        {"id", "p1"}, {"time", format_time(system_time())}, {"data", {{"quantity", quantity}}}};
    return service.post("/v1/records/pallet.weighed", {{"records", Json::array({record})}});
  };
  add("pallet.weighed", up_to_ten);
  EXPECT_EQ(post(11).body["errors"][0]["pointer"], "/records/0/data/quantity");
  EXPECT_EQ(service.post("/v1/tables/pallets/query", {{"key", {{"id", "p1"}}}}).body["data"],
            Json::array());
  add("pallet.weighed", {{"properties", {{"quantity", {{"maximum", 20}}}}}});
  EXPECT_EQ(post(11).status, 201);
}

}  // namespace
}  // namespace ordercast::test
