#include <fstream>

#include "persistence/access/api_keys.hpp"
#include "persistence/system/clock.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/service/receiver.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

// Raised by the first change to what is stored after a release.
constexpr int current_format = 1;

// Writes a backup of a small shop with something of everything, and what its API said of it.
// scripts/remake-fixture runs it.
class FixtureMaker : public WebhookTest {
 protected:
  Json must(const std::string& method, const std::string& target, const Json& body) const {
    const Response response = service.send(method, target, body, idempotency_key());
    EXPECT_EQ(response.status / 100, 2) << target << ' ' << response;
    return response.body;
  }
  Json post(const std::string& target, const Json& body = Json::object()) const {
    return must("POST", target, body);
  }

  // A request whose answer must never change.
  void record(const std::string& target, const Json& body = nullptr, const std::string& key = "") {
    const std::string method = body.is_null() ? "GET" : "POST";
    const Response response = service.send(method, target, body, idempotency_key(key));
    EXPECT_EQ(response.status / 100, 2) << target << ' ' << response;
    Json answer = response.body;
    // These move as soon as the shop is served again.
    for (const char* moving : {"next_cursor", "position", "lag", "circuit"}) {
      if (answer.is_object()) answer.erase(moving);
    }
    notes["requests"].push_back(
        {{"method", method}, {"path", target}, {"body", body}, {"key", key}, {"answer", answer}});
  }

  void trade() {
    stock("mug", 50);
    post("/v1/stock/mug/transfers", {{"from", "default"}, {"to", "annex"}, {"quantity", 5}});
    must("PUT", "/v1/stock/mug/policy", {{"backorder_limit", 2}, {"low_stock_threshold", 45}});
    const Json details{{"reference", "cart \"7\""},
                       {"shipping_amount", 490},
                       {"metadata", {{"gift", "für Zoë 🎁"}}},
                       {"contact", {{"name", "Customer"}, {"email", "a@example.com"}}},
                       {"shipping_address", {{"city", "Malmö"}}}};
    record("/v1/orders", order_of({{"mug", 3}}, details), "a key that is kept");
    const std::string returned = notes["requests"].back()["answer"]["id"];
    post("/v1/orders/" + returned + "/amendments",
         {{"lines", {{{"line_id", 1}, {"quantity", 4}}}}});
    pay(returned, "declined");
    pay(returned, "ok");
    ship(returned, {{"carrier", "post"}, {"tracking_number", "T1"}});
    post("/v1/orders/" + returned + "/returns",
         {{"lines", {{{"line_id", 1}, {"quantity", 1}}}}, {"restock", true}, {"refund", true}});
    const std::string voided = confirmed({{"mug", 1}});
    post("/v1/orders/" + voided + "/payments", {{"provider", "manual"}, {"capture", "manual"}});
    cancel(voided);
    place({{"mug", 500}});
    notes["paid_order"] = confirmed({{"mug", 2}});
    hear_of_payment(notes["paid_order"]);
  }

  void hear_of_payment(const std::string& order_id) {
    notes["inbound_secret"] = post("/v1/inbound-sources", {{"name", "bank"}})["secret"];
    notes["inbound_event"] = {
        {"specversion", "1.0"},
        {"source", "/bank"},
        {"id", "1"},
        {"type", "payment.settled"},
        {"data", {{"order_id", order_id}, {"currency", "USD"}, {"amount", 2000}}}};
    const NamedValues signature =
        signature_headers({notes["inbound_secret"].get<std::string>()}, "1", system_time(),
                          notes["inbound_event"].dump());
    EXPECT_EQ(service.post("/v1/inbound/bank", notes["inbound_event"], signature).status, 200);
  }

  void fill_a_table() {
    must("PUT", "/v1/tables/readings", Json::parse(R"({
      "columns": {"device": "text", "time": "timestamp", "count": "bigint", "metric": "map<double>"},
      "partition_key": ["device"], "bucket": {"column": "time", "width": "day"},
      "clustering": [{"column": "time", "order": "desc"}]})"));
    post("/v1/tables/readings/rows", Json::parse(R"({"rows": [
      {"device": "d", "time": "2026-01-01T00:00:00Z", "count": -1, "metric": {"rpm": 1.5}},
      {"device": "d", "time": "2026-01-02T00:00:00Z", "count": 2}]})"));
    record("/v1/tables/readings/query", {{"key", {{"device", "d"}}}});
  }

  void record_reads() {
    for (const Json& each : service.read_all("/v1/orders")) {
      const std::string own = "/v1/orders/" + each["id"].get<std::string>();
      record(own);
      record(own + "/events");
      if (each["payment_id"].is_string())
        record("/v1/payments/" + each["payment_id"].get<std::string>());
    }
    for (const char* target :
         {"/v1/stock/mug", "/v1/stock/mug/movements", "/v1/customers/c1/orders",
          "/v1/ledger/entries", "/v1/ledger/balances", "/v1/inbound-sources/bank/events",
          "/v1/events?type=payment.*"}) {
      record(target);
    }
    record(path);
    record(path + "/dead-letters");
  }

  Json notes;
};

TEST_F(FixtureMaker, DISABLED_WritesTheCurrentFormat) {
  receiver.answer_all_with(400);
  subscribe({{"event_types", {"order.shipped"}}, {"retry_schedule_seconds", Json::array()}});
  trade();
  fill_a_table();
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  ASSERT_TRUE(eventually([&] { return !service.read_all("/v1/alarms").empty(); }));
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(readers_catch_up());
  // So that whoever opens the fixture sends nothing to where this receiver once was.
  must("PATCH", path, {{"status", "paused"}});
  record_reads();
  notes["endpoint"] = path;
  notes["endpoint_secret"] = secret;
  notes["api_key"] = create_api_key(database, Label("fixture"), Scope::admin).secret;

  stock("tea", 1);
  notes["unpaid_order"] = confirmed({{"tea", 1}}, {{"customer_id", "c2"}, {"hold_seconds", 3}});
  service.end(SIGTERM);
  database.run("UPDATE idempotency_keys SET expires_at = '2999-01-01'");
  const std::string folder = source_path("tests/fixtures/format_" + std::to_string(current_format));
  std::filesystem::create_directories(folder);
  ASSERT_EQ(run_to_end(ordercast_command(
                           {"backup", folder + "/shop.backup", "--database-url", database_url}))
                .exit_code,
            0);
  std::ofstream(folder + "/notes.json") << notes.dump() << '\n';
}

}  // namespace
}  // namespace ordercast::test
