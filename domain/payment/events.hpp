#pragma once

#include <optional>
#include <variant>

#include "domain/payment/provider.hpp"

namespace ordercast {

// What happened to the money.

struct PaymentInitiated {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
  CaptureMode capture = CaptureMode::automatic;
};

struct PaymentAuthorized {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  Time capture_before;
};

// What was authorised beyond this amount is released.
struct PaymentCaptured {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
};

struct PaymentDeclined {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  std::optional<Note> reason;
};

enum class VoidReason { cancelled, lapsed, capture_failed };

struct PaymentVoided {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  VoidReason reason;
};

struct PaymentRefunded {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  // All refunds of this payment so far, this one included.
  Money refunded;
  std::optional<Label> reference;
};

struct RefundFailed {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  // All refunds of this payment that still stand.
  Money refunded;
  // True if it had been announced as refunded, which this takes back.
  bool reverses_refund;
  std::optional<Label> reference;
  std::optional<Note> reason;
};

// A dispute was opened or decided.
struct PaymentDisputed {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Dispute dispute;
  // True if it had been announced as lost, which this takes back.
  bool reverses_loss;
};

// The talk with the provider.

struct ProviderCallQueued {
  PaymentId payment_id;
  OrderId order_id;
  ProviderOperation operation;
  Money amount;
};

struct ProviderCallRepeated {
  PaymentId payment_id;
  OrderId order_id;
};

struct ProviderCallAnswered {
  PaymentId payment_id;
  OrderId order_id;
  std::optional<Label> reference;
  bool awaits_customer = false;
};

// The provider has taken a refund on, and has not finished it.
struct RefundAccepted {
  PaymentId payment_id;
  OrderId order_id;
  Label reference;
  Money amount;
};

// What a person is told of.

struct LapseForeseen {
  PaymentId payment_id;
  OrderId order_id;
};

struct MishapDismissed {
  PaymentId payment_id;
  OrderId order_id;
};

using PaymentEvent =
    std::variant<PaymentInitiated, PaymentAuthorized, PaymentCaptured, PaymentDeclined,
                 PaymentVoided, PaymentRefunded, RefundFailed, PaymentDisputed, ProviderCallQueued,
                 ProviderCallRepeated, ProviderCallAnswered, RefundAccepted, LapseForeseen,
                 MishapDismissed>;

}  // namespace ordercast
