#include "web/providers/stripe_gateway.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "web/providers/stripe_call.hpp"

namespace ordercast {

std::string url_encoded(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

StripeGateway::StripeGateway(StripeSettings settings) : settings_(std::move(settings)) {
  while (settings_.url.ends_with('/')) settings_.url.pop_back();
  const auto require = [](const char* flag, const auto& check) {
    try {
      check();
    } catch (const InvalidValue& error) {
      throw std::runtime_error(std::string(flag) + ' ' + error.what());
    }
  };
  require("--stripe-url", [&] { return Url(settings_.url); });
  require("--stripe-secret-key", [&] { require_name(settings_.secret_key); });
  // Refunds that fail later, and disputes, are only ever heard of by webhook.
  require("--stripe-webhook-secret", [&] { require_name(settings_.webhook_secret); });
}

void StripeGateway::call(const ProviderCall& call, Done done) {
  std::make_shared<StripeCall>(*this, call, std::move(done))->start();
}

void StripeGateway::send(const std::string& path, const NamedValues& form,
                         const std::optional<std::string>& idempotency_key,
                         std::function<void(ClientResponse)> done) {
  std::string encoded;
  for (const auto& [name, value] : form) {
    encoded.append(encoded.empty() ? "" : "&")
        .append(url_encoded(name))
        .append("=")
        .append(url_encoded(value));
  }
  const bool has_query = !idempotency_key && !encoded.empty();
  ClientRequest request{"GET",
                        Url(settings_.url + path + (has_query ? '?' + encoded : "")),
                        {{"Authorization", "Bearer " + settings_.secret_key},
                         // Older versions report a cancel or a partial capture as a refund.
                         {"Stripe-Version", "2025-03-31.basil"}}};
  if (idempotency_key) {
    request.method = "POST";
    request.headers.emplace_back("Content-Type", "application/x-www-form-urlencoded");
    request.headers.emplace_back("Idempotency-Key", *idempotency_key);
    request.body = std::move(encoded);
  }
  client_.send(std::move(request), std::move(done));
}

}  // namespace ordercast
