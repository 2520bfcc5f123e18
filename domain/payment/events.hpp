#pragma once

#include <optional>
#include <variant>

#include "domain/payment/provider.hpp"

namespace ordercast {

struct PaymentInitiated {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
};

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

struct RefundInitiated {
  PaymentId payment_id;
  OrderId order_id;
  Money amount;
};

struct PaymentRefunded {
  PaymentId payment_id;
  OrderId order_id;
  Provider provider;
  Currency currency;
  Money amount;
  // All refunds of this payment so far, this one included.
  Money refunded;
};

struct ProviderCallRepeated {
  PaymentId payment_id;
  OrderId order_id;
};

using PaymentEvent = std::variant<PaymentInitiated, PaymentCaptured, PaymentDeclined,
                                  RefundInitiated, PaymentRefunded, ProviderCallRepeated>;

}  // namespace ordercast
