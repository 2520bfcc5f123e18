#pragma once

#include "persistence/system/crypto.hpp"
#include "tests/end_to_end/money/money_test.hpp"
#include "tests/end_to_end/money/stripe_double.hpp"

namespace ordercast::test {

// A base of its own, so that the double is there before the service starts.
struct WithStripeDouble {
  StripeDouble stripe;
};

class StripeTest : protected WithStripeDouble, public MoneyTest {
 protected:
  using Fault = StripeDouble::Fault;

  StripeTest()
      : MoneyTest({"--stripe-url", stripe.url(), "--stripe-secret-key", StripeDouble::secret_key,
                   "--stripe-webhook-secret", StripeDouble::webhook_secret}) {}

  std::future<Response> start_charge(const std::string& order_id,
                                     const std::string& method = "pm_ok",
                                     const std::string& capture = "automatic") const {
    const Json body{{"provider", "stripe"}, {"payment_method", method}, {"capture", capture}};
    return service.start("POST", "/v1/orders/" + order_id + "/payments", body.dump());
  }

  // The id of a payment whose calls to Stripe have all been answered.
  std::string charged(const std::string& order_id, const std::string& method = "pm_ok",
                      const std::string& capture = "automatic") const {
    std::string id = start_charge(order_id, method, capture).get().id();
    settled(id);
    return id;
  }

  Json settled(const std::string& payment_id) const {
    EXPECT_TRUE(eventually([&] { return payment(payment_id)["open_calls"].empty(); }));
    return payment(payment_id);
  }

  std::string intent_of(const std::string& payment_id) const {
    return payment(payment_id)["provider_reference"];
  }

  std::future<Response> start_delivery(const Json& event,
                                       const std::string& secret = StripeDouble::webhook_secret,
                                       std::time_t age_seconds = 0) const {
    const std::string time = std::to_string(std::time(nullptr) - age_seconds);
    const std::string signature = to_hex(hmac_sha256(secret, time + '.' + event.dump()));
    return service.start("POST", "/v1/inbound/stripe", event.dump(),
                         {{"Stripe-Signature", "t=" + time + ",v1=00,v1=" + signature}});
  }

  void deliver(const Json& event) const { EXPECT_EQ(start_delivery(event).get().status, 200); }
  void deliver_latest() const { deliver(stripe.events().back()); }

  // The idempotency key of each POST whose path ends so.
  std::vector<std::string> keys_sent_to(const std::string& path_end) const {
    std::vector<std::string> keys;
    for (const HttpRequest& request : stripe.requests()) {
      if (request.method != "POST" || !request.target.ends_with(path_end)) continue;
      keys.push_back(*find_value(request.headers, "Idempotency-Key"));
    }
    return keys;
  }
};

}  // namespace ordercast::test
