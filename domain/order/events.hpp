#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "domain/inventory/commands.hpp"
#include "domain/order/pricing.hpp"
#include "domain/payment/provider.hpp"
#include "domain/refusal.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

struct LineQuantity {
  int line_id;
  Sku sku;
  Quantity quantity;
};

struct Repayment {
  PaymentId payment_id;
  Money amount;
};

struct OrderPlaced {
  OrderId order_id;
  CustomerId customer_id;
  Currency currency;
  std::vector<PricedLine> lines;
  Money shipping_amount;
  Money total;
  Time expires_at;
  std::optional<Label> reference;
  std::optional<Document> metadata;
};

// Part of the stock is held, and more is awaited.
struct OrderHoldAdded {
  OrderId order_id;
  Hold hold;
};

struct OrderConfirmed {
  OrderId order_id;
  CustomerId customer_id;
  Currency currency;
  Money total;
  std::vector<Hold> holds;
};

struct OrderRejected {
  OrderId order_id;
  CustomerId customer_id;
  Refusal reason;
  Sku sku;
  std::vector<Hold> released;
};

// Stock was reserved for an order that had ended meanwhile.
struct LateHoldReturned {
  OrderId order_id;
  std::vector<Hold> released;
};

struct OrderPaymentRequested {
  OrderId order_id;
  PaymentId payment_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
  std::optional<ProviderAnswer> reported;
};

struct OrderPaymentFailed {
  OrderId order_id;
  PaymentId payment_id;
};

struct OrderPaid {
  OrderId order_id;
  CustomerId customer_id;
  PaymentId payment_id;
  Currency currency;
  Money amount;
};

// Money was captured for an order that had ended meanwhile.
struct LatePaymentReturned {
  OrderId order_id;
  Repayment refund;
};

struct OrderRefunded {
  OrderId order_id;
  CustomerId customer_id;
  Currency currency;
  Money amount;
  // All refunds of this order so far, this one included.
  Money refunded;
};

struct OrderShipped {
  OrderId order_id;
  CustomerId customer_id;
  std::optional<Label> carrier;
  std::optional<Label> tracking_number;
  std::vector<LineQuantity> lines;
  std::vector<Hold> taken;
};

struct OrderDelivered {
  OrderId order_id;
  CustomerId customer_id;
};

struct OrderCancelled {
  OrderId order_id;
  CustomerId customer_id;
  std::optional<Note> reason;
  std::vector<LineQuantity> lines;
  std::vector<Hold> released;
  std::optional<Repayment> refund;
};

struct OrderExpired {
  OrderId order_id;
  CustomerId customer_id;
  std::vector<Hold> released;
};

using OrderEvent =
    std::variant<OrderPlaced, OrderHoldAdded, OrderConfirmed, OrderRejected, LateHoldReturned,
                 OrderPaymentRequested, OrderPaymentFailed, OrderPaid, LatePaymentReturned,
                 OrderRefunded, OrderShipped, OrderDelivered, OrderCancelled, OrderExpired>;

}  // namespace ordercast
