#pragma once

#include <cstdint>
#include <optional>

#include <nlohmann/json_fwd.hpp>

#include "domain/payment/provider.hpp"

// Stripe's objects and amounts in the domain's terms. Reading throws if a field is missing.
namespace ordercast {

// None if Stripe counts this currency too coarsely to express the amount.
std::optional<std::int64_t> to_stripe_amount(const Currency& currency, Money amount);
Money from_stripe_amount(const Currency& currency, std::int64_t amount);

// Without refunds and disputes, which Stripe lists apart.
ProviderReport report_from_intent(const nlohmann::json& intent, const Currency& currency);
ProviderRefund refund_from(const nlohmann::json& refund, const Currency& currency);
Dispute dispute_from(const nlohmann::json& dispute, const Currency& currency);
// The most telling of an error's decline code, code and message.
std::optional<Note> reason_in_error(const nlohmann::json& error);

// Null if any step of the JSON pointer is missing.
nlohmann::json member_at(const nlohmann::json& object, const char* pointer);

}  // namespace ordercast
