#pragma once

#include "tests/support/service/receiver.hpp"

namespace ordercast::test {

class InspectionTest : public WebhookTest {
 protected:
  // `name` is KIND/ID.
  Json actor(const std::string& name) const { return service.read("/v1/actors/" + name); }

  Response act(const std::string& name, const std::string& action,
               Json more = Json::object()) const {
    more.update({{"action", action}, {"confirm", true}});
    return service.post("/v1/actors/" + name + "/actions", more);
  }
  void must(const std::string& name, const std::string& action,
            const Json& more = Json::object()) const {
    const Response response = act(name, action, more);
    ASSERT_EQ(response.status, 200) << response;
  }
  [[nodiscard]] bool comes_to_hold(const std::string& name, std::size_t messages) const {
    return eventually([&] { return actor(name)["held_messages"].size() == messages; });
  }

  std::future<Response> start_order(const Basket& basket, const std::string& key = "") const {
    return service.start("POST", "/v1/orders", order_of(basket).dump(), idempotency_key(key));
  }

  // The state of a SKU that is not in memory becomes unreadable.
  void damage_sku(const std::string& sku) {
    ASSERT_TRUE(eventually([&] { return act("inventory/" + sku, "stop").status == 200; }));
    database.run("UPDATE inventory_items SET state = '{}' WHERE id = $1", sku);
    is_damaged = true;
  }

  // One member of each item.
  static std::vector<Json> each(const auto& items, const char* name) {
    std::vector<Json> values;
    values.reserve(items.size());
    for (const Json& item : items) values.push_back(item.at(name));
    return values;
  }
};

}  // namespace ordercast::test
