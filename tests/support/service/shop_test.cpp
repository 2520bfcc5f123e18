#include "tests/support/service/shop_test.hpp"

#include "tests/support/contracts/fitting_events.hpp"

namespace ordercast::test {

Json order_of(const Basket& basket, const Json& extra) {
  Json body{{"customer_id", "c1"}, {"currency", "USD"}};
  for (const auto& [sku, quantity] : basket) {
    body["lines"].push_back({{"sku", sku}, {"quantity", quantity}, {"unit_price", 1000}});
  }
  body.update(extra);
  return body;
}

ShopTest::ShopTest(const Arguments& more_arguments)
    : serve_arguments([&] {
        Arguments all{"--database-url", database_url, "--sandbox-payments"};
        all.append_range(more_arguments);
        return all;
      }()) {}

void ShopTest::TearDown() {
  const Finished report = audit();
  EXPECT_EQ(report.exit_code, is_damaged ? 1 : 0) << report.output;
  if (!is_damaged) {
    EXPECT_EQ(breach_of_contract_in(database), "");
  }
  if (HasFailure()) std::cerr << service.process().output();
}

void ShopTest::stock(const std::string& sku, int delta) const {
  const Response response = service.post("/v1/stock/" + sku + "/adjustments", {{"delta", delta}});
  ASSERT_EQ(response.status, 201) << response;
}

Response ShopTest::place(const Basket& basket, const Json& extra) const {
  return service.post("/v1/orders", order_of(basket, extra), idempotency_key());
}

std::vector<Response> ShopTest::place_together(const std::vector<Basket>& baskets) const {
  std::vector<std::future<Response>> pending;
  pending.reserve(baskets.size());
  for (const Basket& basket : baskets) {
    pending.push_back(
        service.start("POST", "/v1/orders", order_of(basket).dump(), idempotency_key()));
  }
  std::vector<Response> responses;
  responses.reserve(pending.size());
  for (auto& each : pending) responses.push_back(each.get());
  return responses;
}

std::string ShopTest::confirmed(const Basket& basket, const Json& extra) const {
  const Response response = place(basket, extra);
  if (response.status != 201) throw std::runtime_error("not confirmed: " + response.body.dump());
  return response.id();
}

Response ShopTest::pay(const std::string& order_id, const std::string& sandbox_method) const {
  return service.post("/v1/orders/" + order_id + "/payments",
                      sandbox_method.empty()
                          ? Json{{"provider", "manual"}}
                          : Json{{"provider", "sandbox"}, {"payment_method", sandbox_method}});
}

Response ShopTest::ship(const std::string& order_id, const Json& body) const {
  return service.post("/v1/orders/" + order_id + "/shipments", body);
}

Response ShopTest::cancel(const std::string& order_id) const {
  return service.post("/v1/orders/" + order_id + "/cancellations");
}

std::vector<std::string> ShopTest::event_types_of(const std::string& order_id) const {
  std::vector<std::string> types;
  for (const Json& event : service.read_all("/v1/orders/" + order_id + "/events")) {
    types.push_back(event["type"]);
  }
  return types;
}

bool ShopTest::readers_catch_up() const {
  return eventually([&] {
    return std::ranges::all_of(service.read_all("/v1/readers"),
                               [](const Json& reader) { return reader["lag"] == 0; });
  });
}

Finished ShopTest::audit() const {
  return run_to_end(ordercast_command({"audit", "--database-url", database_url}));
}

}  // namespace ordercast::test
