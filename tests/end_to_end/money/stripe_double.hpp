#pragma once

#include <map>
#include <mutex>

#include "tests/support/service/api_client.hpp"
#include "web/server/local_server.hpp"

namespace ordercast::test {

// Stripe's PaymentIntents, refunds and disputes on loopback, with their state and idempotency keys.
// The payment method is pm_ok, pm_declined or pm_3ds. It sends no webhook by itself: a test takes
// the events, and delivers, repeats, reorders or loses them.
class StripeDouble {
 public:
  static constexpr const char* secret_key = "sk_test_double";
  static constexpr const char* webhook_secret = "whsec_double";

  enum class Fault {
    // The request takes effect, and its reply is lost, or held until release_replies().
    lose_reply,
    hold_reply,
    // It takes effect, and a 500 is stored under its key.
    fail_after_effect,
    // It has no effect.
    rate_limit,
  };

  StripeDouble();

  std::string url() const { return server_.url(); }

  // For the next POST whose path ends so.
  void inject(const std::string& path_end, Fault fault);
  void release_replies();
  // While it is down, nothing has any effect.
  void set_down(bool is_down);
  void forget_idempotency_keys();
  void let_authorizations_last(std::chrono::seconds time);

  // What customers, banks and the dashboard do.
  void authenticate(const std::string& intent, bool succeeds);
  std::string refund_in_dashboard(const std::string& intent, std::int64_t amount);
  std::string open_dispute(const std::string& intent);
  void set_status(const std::string& id, const std::string& status);

  Json object(const std::string& id) const;
  // Of that kind, oldest first.
  std::vector<Json> objects(const std::string& kind) const;
  std::vector<Json> events() const;
  std::vector<HttpRequest> requests() const;

 private:
  using Form = std::map<std::string, std::string>;

  void receive(const HttpRequest& request, const Respond& respond);
  HttpResponse read(const HttpRequest& request) const;
  HttpResponse write(const HttpRequest& request);
  HttpResponse act_on(Json& intent, const std::string& action, const Form& form);
  HttpResponse add_refund(const std::string& intent, std::int64_t amount, const Json& metadata);
  void charge(Json& intent);
  Json& add(const std::string& kind, Json object);
  void change(Json& object, const std::string& status);

  mutable std::recursive_mutex mutex_;
  // Ids sort by age.
  std::map<std::string, Json> objects_;
  std::vector<Json> events_;
  std::vector<HttpRequest> requests_;
  // By key, the request's body and its result.
  std::map<std::string, std::pair<std::string, HttpResponse>> results_;
  std::map<std::string, Fault> faults_;
  std::vector<std::function<void()>> held_;
  bool is_down_ = false;
  std::chrono::seconds authorization_life_ = std::chrono::days(7);
  LocalServer server_;
};

}  // namespace ordercast::test
