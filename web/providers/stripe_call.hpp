#pragma once

#include <memory>

#include "persistence/forms/json_form.hpp"
#include "web/providers/stripe_gateway.hpp"

namespace ordercast {

// One attempt at one provider call, as a chain of requests to Stripe.
//
// Stripe forgets idempotency keys after a day and repeats a stored 500, so a key alone is not
// enough. A refund, and any attempt but the first, reads the payment and acts only if it must.
// Wherever the chain breaks off without an answer, the outcome is unknown.
class StripeCall : public std::enable_shared_from_this<StripeCall> {
 public:
  StripeCall(StripeGateway& stripe, ProviderCall call, PaymentGateway::Done done)
      : stripe_(stripe), call_(std::move(call)), done_(std::move(done)) {}
  StripeCall(const StripeCall&) = delete;
  StripeCall& operator=(const StripeCall&) = delete;
  ~StripeCall() { done_(is_answered_ ? std::optional(answer_) : std::nullopt); }

  void start();

 private:
  using Next = std::function<void()>;
  using TakeObject = std::function<void(const Json&)>;

  void act();
  std::pair<std::string, NamedValues> action(std::int64_t amount) const;
  void take_outcome(const ClientResponse& response, const Json& body);
  void refuse(std::optional<Note> reason);
  bool has_happened() const;
  void finish();

  void read(const Next& next);
  void take_intent(const Json& intent, const Next& next);
  void list(const std::string& path, const std::string& after, const TakeObject& take,
            const Next& next);
  void get(const std::string& path, const NamedValues& form, const TakeObject& take);
  void send(const std::string& path, const NamedValues& form, const std::optional<std::string>& key,
            const std::function<void(const ClientResponse&, const Json&)>& take);
  std::string intent_path() const;

  StripeGateway& stripe_;
  ProviderCall call_;
  PaymentGateway::Done done_;
  ProviderAnswer answer_{.approved = true};
  bool is_answered_ = false;
  bool is_confirmed_ = false;
  bool has_own_refund_ = false;
};

}  // namespace ordercast
