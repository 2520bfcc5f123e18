#pragma once

#include <optional>
#include <variant>

#include "domain/payment/provider.hpp"

namespace ordercast {

struct StartPayment {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
  // Set when the outcome is reported along with the payment, so that nobody needs to be called.
  std::optional<ProviderAnswer> reported;
};

struct RefundPayment {
  PaymentId payment_id;
  Money amount;
};

struct RecordProviderAnswer {
  PaymentId payment_id;
  int call_number;
  ProviderAnswer answer;
};

struct RepeatProviderCall {
  PaymentId payment_id;
};

using PaymentCommand =
    std::variant<StartPayment, RefundPayment, RecordProviderAnswer, RepeatProviderCall>;

}  // namespace ordercast
