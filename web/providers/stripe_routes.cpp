#include "web/providers/stripe_routes.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "persistence/forms/json_tree.hpp"
#include "persistence/queries/listings.hpp"
#include "persistence/system/crypto.hpp"
#include "web/api/commands.hpp"
#include "web/providers/stripe_objects.hpp"

namespace ordercast {
namespace {

// The header is `t=SECONDS,v1=HEX`, with one v1 for each secret while one is being rolled.
void require_stripe_signature(const HttpRequest& http, const std::string& secret) {
  constexpr std::chrono::seconds tolerance(300);
  const std::string* header = find_value(http.headers, "Stripe-Signature");
  std::vector<std::string> parts;
  if (header != nullptr) boost::split(parts, *header, boost::is_any_of(","));
  std::string timestamp;
  for (const std::string& part : parts) {
    if (part.starts_with("t=")) timestamp = part.substr(2);
  }
  const std::string expected = "v1=" + to_hex(hmac_sha256(secret, timestamp + '.' + http.body));
  const auto matches = [&](const std::string& part) {
    return equal_in_constant_time(part, expected);
  };
  if (std::ranges::none_of(parts, matches)) {
    throw Problem(401, "bad_signature", "Stripe-Signature does not fit --stripe-webhook-secret.");
  }
  const std::chrono::sys_seconds signed_at(
      std::chrono::seconds(std::strtoll(timestamp.c_str(), nullptr, 10)));
  if (signed_at < floor<std::chrono::seconds>(system_time()) - tolerance) {
    throw Problem(401, "stale_signature", "Stripe-Signature is more than five minutes old.");
  }
}

// The PaymentIntent that the event's object is, or belongs to.
std::optional<Label> intent_named_in(const Json& event) {
  const bool is_intent = member_at(event, "/data/object/object") == "payment_intent";
  const Json id = member_at(event, is_intent ? "/data/object/id" : "/data/object/payment_intent");
  return id.is_string() ? std::optional(Label(id.get<std::string>())) : std::nullopt;
}

Answer render_check(const Outcome& outcome) {
  return setback_in(outcome).value_or(Answer{200, R"({"status":"accepted"})"});
}

// Stripe hears 200 once the intent to check is committed. An intent's id is committed before it is
// confirmed, so one that is unknown here is another program's.
void take_webhook(Core& core, const HttpRequest& http, Database& database, const Respond& respond) {
  const std::optional<Label> intent = intent_named_in(try_parse_json(http.body));
  const auto payment_id = intent ? find_payment(database, *intent) : std::nullopt;
  if (!payment_id) return respond({200, R"({"status":"ignored"})"});
  core.submit(
      {.command = CheckPayment{*payment_id}, .render = render_check, .reply = reply_to(respond)});
}

// Stripe asks that a client secret not be stored, so it is fetched each time.
void get_client_secret(StripeGateway* stripe, const HttpRequest& http, Database& database,
                       const Respond& respond) {
  const Snapshot stored = payment_in_path(http, database);
  const Payment& payment = *stored.as<Payment>();
  if (!payment.awaits_customer) {
    throw Problem(409, "no_action_required", "This payment does not wait for the customer.");
  }
  if (stripe == nullptr) {
    throw Problem(503, "provider_unavailable", "This process has no --stripe-secret-key.");
  }
  const auto pass_on = [respond](const ClientResponse& response) {
    const Json secret = member_at(try_parse_json(response.body), "/client_secret");
    if (!secret.is_string()) {
      return respond(Problem(503, "provider_unavailable", "Stripe did not answer.").response());
    }
    respond({200, Json{{"client_secret", secret}}.dump(), {{"Cache-Control", "no-store"}}});
  };
  stripe->send("/v1/payment_intents/" + url_encoded(payment.reference->text()), {}, std::nullopt,
               pass_on);
}

}  // namespace

// They stand without Stripe too, so that every installation has the same contract.
Routes stripe_routes(const Api& api, StripeGateway* stripe) {
  // The signature is checked first, so that strangers cannot fill the queue of queries.
  const auto webhook =
      [stripe, take = blocking_then(api.pool, std::bind_front(take_webhook, std::ref(api.core)))](
          HttpRequest http, const Respond& respond) {
        if (stripe == nullptr) throw not_found("inbound source");
        require_stripe_signature(http, stripe->settings().webhook_secret);
        take(std::move(http), respond);
      };
  return {
      {"POST", "/v1/inbound/stripe", std::nullopt, webhook},
      {"GET", "/v1/payments/{id}/client-secret", Scope::orders,
       blocking_then(api.pool, std::bind_front(get_client_secret, stripe))},
  };
}

}  // namespace ordercast
