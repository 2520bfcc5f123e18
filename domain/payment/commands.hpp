#pragma once

#include <optional>
#include <variant>

#include "domain/payment/provider.hpp"

namespace ordercast {

// From the order, which decides what is collected.

struct StartPayment {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
  // Set when the outcome is reported along with the payment, so that nobody needs to be called.
  std::optional<ProviderAnswer> reported;
  CaptureMode capture = CaptureMode::automatic;
};

struct CapturePayment {
  PaymentId payment_id;
  Money amount;
};

struct VoidPayment {
  PaymentId payment_id;
};

// Refunds the amount, or as much of it as other refunds have left.
struct RepayCustomer {
  PaymentId payment_id;
  Money amount;
};

// From the shop.

struct RefundPayment {
  PaymentId payment_id;
  // Without one, all that is left.
  std::optional<Money> amount;
};

struct DismissMishap {
  PaymentId payment_id;
};

// From providers and the clock.

struct RecordProviderAnswer {
  PaymentId payment_id;
  int call_number;
  ProviderAnswer answer;
};

// There may be news at the provider.
struct CheckPayment {
  PaymentId payment_id;
};

struct WakePayment {
  PaymentId payment_id;
};

using PaymentCommand =
    std::variant<StartPayment, CapturePayment, VoidPayment, RepayCustomer, RefundPayment,
                 DismissMishap, RecordProviderAnswer, CheckPayment, WakePayment>;

}  // namespace ordercast
