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
  CaptureMode capture = CaptureMode::automatic;
};

struct CaptureAuthorization {
  OrderId order_id;
  PaymentId payment_id;
  // Without one, all that is due.
  std::optional<Money> amount;
};

struct VoidAuthorization {
  OrderId order_id;
  PaymentId payment_id;
};

struct LineChange {
  int line_id;
  Quantity quantity;
  // Each follows the quantity unless it is given.
  std::optional<Money> discount;
  std::optional<Money> tax;
};

struct AmendOrder {
  OrderId order_id;
  std::vector<LineChange> lines;
  std::optional<Money> shipping_amount;
};

// The details themselves are stored beside the order.
struct ChangeDetails {
  OrderId order_id;
};

struct ExtendHold {
  OrderId order_id;
  // From now.
  std::chrono::seconds hold;
};

struct LineUnits {
  int line_id;
  Quantity quantity;
};

// No line is named twice. None at all means every unit that is left.
using Selection = std::vector<LineUnits>;

struct ShipOrder {
  OrderId order_id;
  std::optional<Label> carrier;
  std::optional<Label> tracking_number;
  Selection lines;
  // Only units that are held there.
  std::optional<Location> location;
};

struct CancelOrder {
  OrderId order_id;
  std::optional<Note> reason;
  Selection lines;
};

struct ReturnOrder {
  OrderId order_id;
  Selection lines;
  bool restock;
  bool refund;
  std::optional<Location> location;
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

struct RecordHolds {
  OrderId order_id;
  std::vector<Hold> holds;
};

struct RejectOrder {
  OrderId order_id;
  Refusal reason;
  Sku sku;
};

struct RecordAuthorization {
  OrderId order_id;
  PaymentId payment_id;
  Money amount;
  Time capture_before;
};

struct RecordVoid {
  OrderId order_id;
  PaymentId payment_id;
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
  PaymentId payment_id;
  Money refunded;
};

struct ExpireOrder {
  OrderId order_id;
};

using OrderCommand =
    std::variant<PlaceOrder, PayOrder, CaptureAuthorization, VoidAuthorization, AmendOrder,
                 ChangeDetails, ExtendHold, ShipOrder, CancelOrder, ReturnOrder, ReportPayment,
                 DeliverOrder, RecordHolds, RejectOrder, RecordAuthorization, RecordVoid,
                 RecordCapture, RecordDecline, RecordRefund, ExpireOrder>;

}  // namespace ordercast
