#pragma once

#include <optional>
#include <string>

#include "domain/values/amounts.hpp"
#include "domain/values/currency.hpp"
#include "domain/values/id.hpp"

namespace ordercast {

// `manual` stands for the storefront, which moves the money itself, so it is never called.
enum class Provider { manual, sandbox };

enum class ProviderOperation { charge, refund };

// One request to a provider, complete enough to be sent again by another process.
struct ProviderCall {
  PaymentId payment_id;
  Provider provider;
  ProviderOperation operation;
  int number;
  int attempt;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;

  // The same on every attempt, so that the provider acts once.
  std::string idempotency_key() const { return payment_id.text() + '-' + std::to_string(number); }
};

// What a provider said for certain. A time-out or a lost reply is no answer at all.
struct ProviderAnswer {
  bool approved;
  std::optional<Note> decline_reason;
};

}  // namespace ordercast
