#include <random>

#include "tests/end_to_end/money/stripe_test.hpp"

namespace ordercast::test {
namespace {

// Many orders at once, each through random steps of which many are refused, while Stripe loses
// replies and repeats webhooks and the service is killed. The audit runs throughout.
class RandomLives : public StripeTest {
 protected:
  int below(std::size_t bound) { return int(random_() % bound); }
  template <class Value>
  Value one_of(const std::vector<Value>& values) {
    return values[below(values.size())];
  }
  std::string any_sku() { return "sku" + std::to_string(below(4)); }
  std::string any_location() { return one_of<std::string>({"default", "annex"}); }

  Json with_some_lines(Json body = Json::object()) {
    if (below(4) > 0) body["lines"] = {{{"line_id", 1 + below(2)}, {"quantity", 1 + below(2)}}};
    return body;
  }

  std::pair<std::string, Json> step_of(const Json& now) {
    const std::string own = "/v1/orders/" + now["id"].get<std::string>();
    const std::string sku = "/v1/stock/" + any_sku();
    const std::string capture = one_of<std::string>({"automatic", "manual"});
    std::vector<std::pair<std::string, Json>> steps{
        {own + "/payments", {{"provider", "manual"}, {"capture", capture}}},
        {own + "/payments",
         {{"provider", "stripe"},
          {"capture", capture},
          {"payment_method", one_of<std::string>({"pm_ok", "pm_ok", "pm_declined"})}}},
        {own + "/amendments", {{"lines", {{{"line_id", 1}, {"quantity", 1 + below(9)}}}}}},
        {own + "/shipments", with_some_lines()},
        {own + "/shipments", {{"location", any_location()}}},
        {own + "/cancellations", with_some_lines()},
        {own + "/returns", with_some_lines({{"restock", below(2) == 0}, {"refund", below(3) > 0}})},
        {sku + "/adjustments", {{"delta", below(12) - 3}, {"location", any_location()}}},
        {sku + "/transfers", {{"from", "default"}, {"to", "annex"}, {"quantity", 1 + below(3)}}}};
    if (now["payment_id"].is_string()) {
      const std::string paid = "/v1/payments/" + now["payment_id"].get<std::string>();
      steps.emplace_back(paid + "/refunds", Json{{"amount", 1 + below(900)}});
      steps.emplace_back(paid + "/captures", Json{{"amount", 1 + below(3000)}});
      steps.emplace_back(paid + "/voids", Json::object());
    }
    return one_of(steps);
  }

  // Two steps for each order, all at once.
  void take_steps(bool is_killed) {
    std::vector<std::future<Response>> steps;
    for (const Json& now : service.read_all("/v1/orders")) {
      for (int times = 0; times < 2; ++times) {
        const auto [path, body] = step_of(now);
        steps.push_back(service.start("POST", path, body.dump(), idempotency_key()));
      }
    }
    if (is_killed) {
      steps[steps.size() / 4].wait();
      service.restart(SIGKILL);
    }
    for (auto& step : steps) {
      const Response response = step.get();
      EXPECT_TRUE(is_killed || std::set({201, 202, 402, 409}).contains(response.status))
          << response;
    }
  }

 private:
  std::mt19937 random_{20270102};
};

TEST_F(RandomLives, KeepTheAuditCleanAndTheLedgerEqualToStripe) {
  for (int sku = 0; sku < 4; ++sku) stock("sku" + std::to_string(sku), 90);
  service.send("PUT", "/v1/stock/sku0/policy",
               {{"backorder_limit", 5}, {"low_stock_threshold", 20}});
  for (int round = 0; round < 12; ++round) {
    for (int orders = 0; orders < 10; ++orders) {
      place({{any_sku(), 1 + below(3)}, {any_sku(), 1 + below(3)}},
            {{"shipping_amount", below(500)}});
    }
    stripe.inject(one_of<std::string>({"/confirm", "/capture", "/refunds"}),
                  one_of<Fault>({Fault::lose_reply, Fault::fail_after_effect, Fault::rate_limit}));
    take_steps(round % 5 == 4);
    if (!stripe.events().empty()) deliver(one_of(stripe.events()));
    if (round % 3 > 0) continue;
    const Finished report = audit();
    ASSERT_EQ(report.exit_code, 0) << report.output;
  }

  ASSERT_TRUE(eventually([&] {
    return count_of(R"(SELECT count(*) FROM payments WHERE state::json ->> 'intents' <> '[]')") ==
           0;
  }));
  ASSERT_TRUE(readers_catch_up());
  std::int64_t at_stripe = 0;
  for (const Json& intent : stripe.objects("payment_intent"))
    at_stripe += intent["amount_received"].get<int>();
  for (const Json& refund : stripe.objects("refund")) at_stripe -= refund["amount"].get<int>();
  EXPECT_EQ(
      count_of("SELECT debit - credit FROM ledger_balances WHERE account = 'provider:stripe'"),
      at_stripe);
  for (const char* type :
       {"order.amended", "order.returned", "payment.voided", "payment.refunded"}) {
    EXPECT_FALSE(service.read_all(std::string("/v1/events?type=") + type).empty()) << type;
  }
}

}  // namespace
}  // namespace ordercast::test
