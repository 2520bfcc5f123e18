#include "web/providers/stripe_call.hpp"

#include "persistence/forms/json_tree.hpp"
#include "persistence/system/log.hpp"
#include "web/providers/stripe_objects.hpp"

namespace ordercast {
namespace {

using Operation = ProviderOperation;

const std::pair<std::string, std::string> with_charge{"expand[]", "latest_charge"};

// True if Stripe has looked at the request and said no. 401 and 403 are faults of configuration.
bool is_refusal(const ClientResponse& response, const Json& body) {
  const std::string* should_retry = find_value(response.headers, "Stripe-Should-Retry");
  const Json type = member_at(body, "/error/type");
  return (response.status == 400 || response.status == 402 || response.status == 404) &&
         type.is_string() && type != "idempotency_error" &&
         member_at(body, "/error/code") != "rate_limit" &&
         (should_retry == nullptr || *should_retry != "true");
}

std::runtime_error failure_of(const ClientResponse& response) {
  return std::runtime_error(response.status == 0 ? response.error
                                                 : "status " + std::to_string(response.status));
}

}  // namespace

void StripeCall::start() {
  if (call_.operation == Operation::check) return read([this] { finish(); });
  // Stripe itself refuses to do any of the others twice, but would make a second refund.
  const bool is_new = call_.attempt == 1 && call_.operation != Operation::refund;
  if (call_.operation == Operation::open || is_new) return act();
  read([this] { has_happened() ? finish() : act(); });
}

void StripeCall::act() {
  const std::optional<std::int64_t> amount = to_stripe_amount(call_.currency, call_.amount);
  if (!amount) return refuse(Note("Stripe takes only whole units of this currency"));
  const auto [path, form] = action(*amount);
  send(path, form, call_.idempotency_key(), std::bind_front(&StripeCall::take_outcome, this));
}

std::pair<std::string, NamedValues> StripeCall::action(std::int64_t amount) const {
  const std::string digits = std::to_string(amount);
  if (call_.operation == Operation::charge) {
    return {intent_path() + "/confirm", {{"use_stripe_sdk", "true"}, with_charge}};
  }
  if (call_.operation == Operation::capture) {
    return {intent_path() + "/capture", {{"amount_to_capture", digits}, with_charge}};
  }
  if (call_.operation == Operation::cancel) return {intent_path() + "/cancel", {with_charge}};
  if (call_.operation == Operation::refund) {
    return {"/v1/refunds",
            {{"payment_intent", call_.reference.value().text()},
             {"amount", digits},
             {"metadata[ordercast_call]", call_.idempotency_key()}}};
  }
  std::string currency = call_.currency.text();
  for (char& letter : currency) letter = char(std::tolower(letter));
  return {"/v1/payment_intents",
          {{"amount", digits},
           {"currency", currency},
           {"payment_method", call_.payment_method.value().text()},
           {"automatic_payment_methods[enabled]", "true"},
           {"automatic_payment_methods[allow_redirects]", "never"},
           {"capture_method", call_.capture == CaptureMode::manual ? "manual" : "automatic"},
           {"metadata[ordercast_order_id]", call_.order_id.text()},
           {"metadata[ordercast_payment_id]", call_.payment_id.text()}}};
}

void StripeCall::take_outcome(const ClientResponse& response, const Json& body) {
  if (response.status == 200 && call_.operation == Operation::refund) {
    answer_.report->refunds.push_back(refund_from(body, call_.currency));
    return finish();
  }
  if (response.status == 200) return take_intent(body, [this] { finish(); });
  // An intent that nobody confirms moves no money, so Stripe's stored 500 need not be waited out.
  const bool could_not_open = call_.operation == Operation::open && response.status == 500;
  if (!is_refusal(response, body) && !could_not_open) throw failure_of(response);
  refuse(reason_in_error(member_at(body, "/error")));
}

// It may have been refused because it was done from elsewhere, which the report will show.
void StripeCall::refuse(std::optional<Note> reason) {
  answer_.approved = false;
  answer_.decline_reason = std::move(reason);
  if (!call_.reference) return finish();
  read([this] {
    if (call_.operation == Operation::charge && !has_happened())
      answer_.report->state = ChargeState::declined;
    if (call_.operation == Operation::refund) answer_.approved = has_own_refund_;
    finish();
  });
}

bool StripeCall::has_happened() const {
  if (call_.operation == Operation::refund) return has_own_refund_;
  if (call_.operation == Operation::charge) return is_confirmed_;
  const ChargeState state = answer_.report->state;
  if (call_.operation == Operation::capture) return state != ChargeState::authorized;
  return state == ChargeState::cancelled || state == ChargeState::captured;
}

void StripeCall::finish() {
  // A capture that is still processing is asked about again.
  if (call_.operation == Operation::capture && answer_.report->state == ChargeState::waiting)
    return;
  is_answered_ = true;
}

void StripeCall::read(const Next& next) {
  get(intent_path(), {with_charge},
      [this, next](const Json& intent) { take_intent(intent, next); });
}

void StripeCall::take_intent(const Json& intent, const Next& next) {
  answer_.report = report_from_intent(intent, call_.currency);
  is_confirmed_ = intent.at("status") != "requires_confirmation";
  if (!answer_.decline_reason) {
    answer_.decline_reason = reason_in_error(member_at(intent, "/last_payment_error"));
  }
  // Anything done to a payment while its capture was unanswered has a check queued behind.
  const bool needs_lists =
      call_.operation == Operation::refund || call_.operation == Operation::check;
  if (!needs_lists || answer_.report->state != ChargeState::captured) return next();

  const auto take_refund = [this](const Json& each) {
    // Stripe lists the newest first.
    auto& refunds = answer_.report->refunds;
    refunds.insert(refunds.begin(), refund_from(each, call_.currency));
    has_own_refund_ |= member_at(each, "/metadata/ordercast_call") == call_.idempotency_key();
  };
  const auto take_dispute = [this](const Json& each) {
    answer_.report->disputes.push_back(dispute_from(each, call_.currency));
  };
  list("/v1/refunds", "", take_refund, [=, this] {
    call_.operation == Operation::check ? list("/v1/disputes", "", take_dispute, next) : next();
  });
}

void StripeCall::list(const std::string& path, const std::string& after, const TakeObject& take,
                      const Next& next) {
  NamedValues form{{"payment_intent", call_.reference.value().text()}, {"limit", "100"}};
  if (!after.empty()) form.emplace_back("starting_after", after);
  get(path, form, [=, this](const Json& page) {
    const Json& objects = page.at("data");
    for (const Json& object : objects) take(object);
    if (page.at("has_more") == false || objects.empty()) return next();
    list(path, objects.back().at("id"), take, next);
  });
}

void StripeCall::get(const std::string& path, const NamedValues& form, const TakeObject& take) {
  send(path, form, std::nullopt, [take](const ClientResponse& response, const Json& body) {
    if (response.status != 200) throw failure_of(response);
    take(body);
  });
}

void StripeCall::send(const std::string& path, const NamedValues& form,
                      const std::optional<std::string>& key,
                      const std::function<void(const ClientResponse&, const Json&)>& take) {
  stripe_.send(path, form, key,
               [self = shared_from_this(), path, take](const ClientResponse& response) {
                 try {
                   take(response, try_parse_json(response.body));
                 } catch (const std::exception& error) {
                   spdlog::warn("payment {} has no answer from Stripe to {}: {}",
                                self->call_.payment_id.text(), path, error.what());
                 }
               });
}

std::string StripeCall::intent_path() const {
  return "/v1/payment_intents/" + url_encoded(call_.reference.value().text());
}

}  // namespace ordercast
