#include "web/providers/stripe_objects.hpp"

#include <map>

#include "persistence/forms/json_form.hpp"

namespace ordercast {
namespace {

// Stripe's smallest unit is ISO 4217's, but for these.
bool has_two_more_decimals(const Currency& currency) {
  return currency.text() == "ISK" || currency.text() == "UGX";
}

bool has_two_fewer_decimals(const Currency& currency) {
  return currency.text() == "MGA";
}

template <class State>
State state_in(const Json& object, const std::map<std::string, State>& known, State otherwise) {
  const auto state = known.find(object.at("status"));
  return state == known.end() ? otherwise : state->second;
}

}  // namespace

std::optional<std::int64_t> to_stripe_amount(const Currency& currency, Money amount) {
  if (has_two_more_decimals(currency)) return amount.count() * 100;
  if (!has_two_fewer_decimals(currency)) return amount.count();
  return amount.count() % 100 == 0 ? std::optional(amount.count() / 100) : std::nullopt;
}

Money from_stripe_amount(const Currency& currency, std::int64_t amount) {
  if (has_two_more_decimals(currency)) return Money(amount / 100);
  return Money(amount).times(has_two_fewer_decimals(currency) ? 100 : 1);
}

ProviderReport report_from_intent(const Json& intent, const Currency& currency) {
  using enum ChargeState;
  ProviderReport report{.reference = Label(intent.at("id").get<std::string>()),
                        .state = state_in(intent,
                                          {{"requires_action", awaits_customer},
                                           {"requires_payment_method", declined},
                                           {"requires_capture", authorized},
                                           {"succeeded", captured},
                                           {"canceled", cancelled}},
                                          waiting),
                        .captured = from_stripe_amount(currency, intent.at("amount_received"))};
  const Json lapses =
      member_at(intent, "/latest_charge/payment_method_details/card/capture_before");
  if (lapses.is_number())
    report.capture_before = Time(std::chrono::seconds(lapses.get<std::int64_t>()));
  return report;
}

ProviderRefund refund_from(const Json& refund, const Currency& currency) {
  using enum RefundState;
  return {Label(refund.at("id").get<std::string>()),
          from_stripe_amount(currency, refund.at("amount")),
          state_in(refund, {{"succeeded", succeeded}, {"failed", failed}, {"canceled", failed}},
                   pending)};
}

Dispute dispute_from(const Json& dispute, const Currency& currency) {
  using enum DisputeState;
  const Json reason = member_at(dispute, "/reason");
  return {
      Label(dispute.at("id").get<std::string>()),
      from_stripe_amount(currency, dispute.at("amount")),
      state_in(dispute, {{"won", won}, {"warning_closed", won}, {"prevented", won}, {"lost", lost}},
               open),
      reason.is_null() ? std::nullopt : std::optional(Note(reason.get<std::string>()))};
}

std::optional<Note> reason_in_error(const Json& error) {
  for (const char* pointer : {"/decline_code", "/code", "/message"}) {
    const Json reason = member_at(error, pointer);
    if (reason.is_string() && reason.get_ref<const std::string&>().size() <= limits::note_bytes) {
      return Note(reason.get<std::string>());
    }
  }
  return std::nullopt;
}

Json member_at(const Json& object, const char* pointer) {
  const Json::json_pointer path(pointer);
  return object.contains(path) ? object.at(path) : Json();
}

}  // namespace ordercast
