#pragma once

#include <gmock/gmock.h>

#include "persistence/database/database.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/service/running_service.hpp"
#include "tests/support/test_database.hpp"

namespace ordercast::test {

// SKUs and their quantities.
using Basket = std::vector<std::pair<std::string, int>>;

// The body that places an order at 1000 a unit, with `extra` merged in.
Json order_of(const Basket& basket, const Json& extra = Json::object());

// A service on a database of its own. After each test, the audit must find no breach, and
// every published event must fit its contract.
class ShopTest : public testing::Test {
 protected:
  // Sandbox payments are on, and `more_arguments` go to `serve` too.
  explicit ShopTest(const Arguments& more_arguments = {});
  void TearDown() override;

  void stock(const std::string& sku, int delta) const;
  Json level(const std::string& sku) const { return service.read("/v1/stock/" + sku); }

  Response place(const Basket& basket, const Json& extra = Json::object()) const;
  // Sends all at once.
  std::vector<Response> place_together(const std::vector<Basket>& baskets) const;
  // The id of an order that must be confirmed.
  std::string confirmed(const Basket& basket, const Json& extra = Json::object()) const;
  Json order(const std::string& id) const { return service.read("/v1/orders/" + id); }

  // Without a sandbox method, the provider is `manual`.
  Response pay(const std::string& order_id, const std::string& sandbox_method = "") const;
  Response ship(const std::string& order_id, const Json& body = Json::object()) const;
  Response cancel(const std::string& order_id) const;

  std::vector<std::string> event_types_of(const std::string& order_id) const;
  [[nodiscard]] bool readers_catch_up() const;
  std::int64_t count_of(const std::string& sql) { return database.run(sql).at(0).integer(0); }
  Finished audit() const;

  std::string database_url = empty_database();
  Arguments serve_arguments;
  RunningService service{serve_arguments};
  Database database{database_url};
  // For a test that leaves damage behind on purpose.
  bool is_damaged = false;
};

}  // namespace ordercast::test
