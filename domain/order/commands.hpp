#pragma once

#include <chrono>
#include <optional>
#include <variant>
#include <vector>

#include "domain/inventory/commands.hpp"
#include "domain/order/pricing.hpp"
#include "domain/payment/provider.hpp"
#include "domain/refusal.hpp"

namespace ordercast {

// From the storefront.

struct PlaceOrder {
  OrderId order_id;
  CustomerId customer_id;
  Currency currency;
  std::vector<PricedLine> lines;
  Money shipping_amount;
  std::chrono::seconds hold = limits::default_hold;
  std::optional<Label> reference;
  std::optional<Document> metadata;
};

struct PayOrder {
  OrderId order_id;
  PaymentId payment_id;
  Provider provider;
  std::optional<Label> payment_method;
};

struct ShipOrder {
  OrderId order_id;
  std::optional<Label> carrier;
  std::optional<Label> tracking_number;
};

struct CancelOrder {
  OrderId order_id;
  std::optional<Note> reason;
};

// From payment systems and carriers, which report what has already happened.

struct ReportPayment {
  OrderId order_id;
  PaymentId payment_id;
  // Each must be the order's, if it is given.
  std::optional<Currency> currency;
  std::optional<Money> amount;
  ProviderAnswer outcome;
};

struct DeliverOrder {
  OrderId order_id;
};

// From the saga and the clock.

struct RecordHold {
  OrderId order_id;
  Hold hold;
};

struct RejectOrder {
  OrderId order_id;
  Refusal reason;
  Sku sku;
};

struct RecordCapture {
  OrderId order_id;
  PaymentId payment_id;
  Money amount;
};

struct RecordDecline {
  OrderId order_id;
  PaymentId payment_id;
};

struct RecordRefund {
  OrderId order_id;
  Money refunded;
};

struct ExpireOrder {
  OrderId order_id;
};

using OrderCommand =
    std::variant<PlaceOrder, PayOrder, ShipOrder, CancelOrder, ReportPayment, DeliverOrder,
                 RecordHold, RejectOrder, RecordCapture, RecordDecline, RecordRefund, ExpireOrder>;

}  // namespace ordercast
