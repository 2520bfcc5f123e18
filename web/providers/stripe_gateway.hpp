#pragma once

#include <functional>
#include <string>

#include "actors/core/payment_gateway.hpp"
#include "web/client/http_client.hpp"

namespace ordercast {

struct StripeSettings {
  // Stripe is off without it.
  std::string secret_key;
  std::string webhook_secret;
  std::string url = "https://api.stripe.com";
};

// Cards through Stripe's PaymentIntents.
class StripeGateway : public PaymentGateway {
 public:
  // Throws if the settings cannot work.
  explicit StripeGateway(StripeSettings settings);

  void call(const ProviderCall& call, Done done) override;

  // `form` goes in the query of a GET and the body of a POST. Only a POST has a key.
  void send(const std::string& path, const NamedValues& form,
            const std::optional<std::string>& idempotency_key,
            std::function<void(ClientResponse)> done);

  const StripeSettings& settings() const { return settings_; }

 private:
  StripeSettings settings_;
  HttpClient client_;
};

// Percent-encoded, for a path or a form.
std::string url_encoded(std::string_view text);

}  // namespace ordercast
