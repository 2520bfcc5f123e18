#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/values/amounts.hpp"
#include "domain/values/currency.hpp"
#include "domain/values/id.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

// `manual` stands for the storefront, which moves the money itself, so it is never called.
enum class Provider { manual, sandbox, stripe };

// With `manual`, a charge only authorises, and the money is captured later.
enum class CaptureMode { automatic, manual };

// `open` has the provider name the payment before any money moves; `check` only asks about it.
enum class ProviderOperation { open, charge, capture, cancel, refund, check };

// One request to a provider, complete enough to be sent again by another process.
struct ProviderCall {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  ProviderOperation operation;
  int number;
  int attempt;
  std::optional<Label> payment_method;
  CaptureMode capture;
  // The provider's name for the payment, once it has one.
  std::optional<Label> reference;
  Currency currency;
  Money amount;

  // The same on every attempt, so that the provider acts once.
  std::string idempotency_key() const { return payment_id.text() + '-' + std::to_string(number); }
};

enum class ChargeState { waiting, awaits_customer, declined, authorized, captured, cancelled };
enum class RefundState { pending, succeeded, failed };
enum class DisputeState { open, won, lost };

struct ProviderRefund {
  Label reference;
  Money amount;
  RefundState state;
};

struct Dispute {
  Label reference;
  Money amount;
  DisputeState state;
  std::optional<Note> reason;
};

// A payment as its provider sees it now, with whatever was done to it from elsewhere.
struct ProviderReport {
  std::optional<Label> reference;
  ChargeState state;
  Money captured;
  std::optional<Time> capture_before;
  std::vector<ProviderRefund> refunds;
  std::vector<Dispute> disputes;
};

// What a provider said for certain. A time-out or a lost reply is no answer at all.
struct ProviderAnswer {
  bool approved;
  std::optional<Note> decline_reason;
  // From a provider that keeps a record. Without it, an approved call has simply taken effect.
  std::optional<ProviderReport> report;
};

}  // namespace ordercast
