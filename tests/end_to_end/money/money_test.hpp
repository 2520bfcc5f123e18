#pragma once

#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {

// A shop with mugs in stock, and ways to follow the money.
class MoneyTest : public ShopTest {
 protected:
  explicit MoneyTest(const Arguments& more_arguments = {}) : ShopTest(more_arguments) {
    stock("mug", 100);
  }

  // The id of a confirmed order of one mug.
  std::string order_worth(std::int64_t total, Json extra = Json::object()) const {
    extra["lines"] = {{{"sku", "mug"}, {"quantity", 1}, {"unit_price", total}}};
    return confirmed({}, extra);
  }

  Json payment(const std::string& id) const { return service.read("/v1/payments/" + id); }

  Response act_on(const std::string& payment_id, const std::string& action,
                  const Json& body = Json::object()) const {
    return service.post("/v1/payments/" + payment_id + '/' + action, body, idempotency_key());
  }

  // The order's ledger entries, each as "debit_account < credit_account amount".
  std::vector<std::string> book_of(const std::string& order_id) const {
    EXPECT_TRUE(readers_catch_up());
    std::vector<std::string> lines;
    for (const Json& entry : service.read_all("/v1/ledger/entries?limit=2&order_id=" + order_id)) {
      lines.push_back(entry["debit_account"].get<std::string>() + " < " +
                      entry["credit_account"].get<std::string>() + ' ' + entry["amount"].dump());
    }
    return lines;
  }

  std::vector<std::string> concerns() const {
    std::vector<std::string> kinds;
    for (const Json& item : service.read_all("/v1/attention?limit=1"))
      kinds.push_back(item["kind"]);
    return kinds;
  }
};

}  // namespace ordercast::test
