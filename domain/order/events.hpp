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

enum class OrderStatus {
  pending,
  confirmed,
  partially_shipped,
  shipped,
  delivered,
  rejected,
  cancelled,
  expired,
};

struct Rejection {
  Refusal reason;
  Sku sku;
};

struct LineQuantity {
  int line_id;
  Sku sku;
  Quantity quantity;
};

struct SkuQuantity {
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

// The order would have these lines, if the stock that they add can be held.
struct AmendmentRequested {
  OrderId order_id;
  std::vector<PricedLine> lines;
  Money shipping_amount;
  std::vector<SkuQuantity> wanted;
};

// One SKU has refused an amendment, and others have yet to answer.
struct OrderHoldRefused {
  OrderId order_id;
  Rejection rejection;
};

struct AmendmentRefused {
  OrderId order_id;
  Rejection rejection;
  std::vector<Hold> released;
};

struct OrderAmended {
  OrderId order_id;
  CustomerId customer_id;
  Currency currency;
  std::vector<PricedLine> lines;
  Money shipping_amount;
  Money total;
  Money amount_due;
  std::vector<Hold> released;
};

struct OrderDetailsChanged {
  OrderId order_id;
  CustomerId customer_id;
};

struct OrderHoldExtended {
  OrderId order_id;
  CustomerId customer_id;
  Time expires_at;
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
  CaptureMode capture = CaptureMode::automatic;
};

struct OrderAuthorized {
  OrderId order_id;
  PaymentId payment_id;
  Time capture_before;
};

// Money was authorised that the order no longer wants.
struct LateAuthorizationReturned {
  OrderId order_id;
  PaymentId abandoned_payment_id;
};

struct OrderCaptureRequested {
  OrderId order_id;
  PaymentId payment_id;
  Money amount;
};

// The order is unpaid again, so its hold runs out again.
struct OrderPaymentVoided {
  OrderId order_id;
  PaymentId abandoned_payment_id;
  Time expires_at;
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
  // For units that were cancelled while the money was on its way.
  std::optional<Repayment> refund;
};

// Money was captured for an order that had ended, or been paid otherwise, meanwhile.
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

struct OrderRefundReversed {
  OrderId order_id;
  CustomerId customer_id;
  // The refunds that still stand.
  Money refunded;
};

struct OrderShipped {
  OrderId order_id;
  CustomerId customer_id;
  std::optional<Label> carrier;
  std::optional<Label> tracking_number;
  std::vector<LineQuantity> lines;
  std::vector<Hold> taken;
  // The order's, afterwards.
  OrderStatus status = OrderStatus::shipped;
};

struct OrderDelivered {
  OrderId order_id;
  CustomerId customer_id;
};

// Some or all of the units that had not shipped.
struct OrderCancelled {
  OrderId order_id;
  CustomerId customer_id;
  std::optional<Note> reason;
  std::vector<LineQuantity> lines;
  std::vector<Hold> released;
  std::optional<Repayment> refund;
  // The order's, afterwards.
  OrderStatus status = OrderStatus::cancelled;
  Money amount_due;
  std::optional<PaymentId> abandoned_payment_id;
};

struct OrderReturned {
  OrderId order_id;
  CustomerId customer_id;
  std::optional<Note> reason;
  std::vector<LineQuantity> lines;
  bool restock;
  std::optional<Location> location;
  std::optional<Repayment> refund;
  Money amount_due;
};

// The hold has run out while a payment is open, whose provider is asked first.
struct OrderExpiryDeferred {
  OrderId order_id;
  PaymentId payment_id;
  Time until;
};

struct OrderExpired {
  OrderId order_id;
  CustomerId customer_id;
  std::vector<Hold> released;
  std::optional<PaymentId> abandoned_payment_id;
};

using OrderEvent =
    std::variant<OrderPlaced, OrderHoldAdded, OrderConfirmed, OrderRejected, AmendmentRequested,
                 OrderHoldRefused, AmendmentRefused, OrderAmended, OrderDetailsChanged,
                 OrderHoldExtended, LateHoldReturned, OrderPaymentRequested, OrderAuthorized,
                 LateAuthorizationReturned, OrderCaptureRequested, OrderPaymentVoided,
                 OrderPaymentFailed, OrderPaid, LatePaymentReturned, OrderRefunded,
                 OrderRefundReversed, OrderShipped, OrderDelivered, OrderCancelled, OrderReturned,
                 OrderExpiryDeferred, OrderExpired>;

}  // namespace ordercast
