#pragma once

#include <boost/describe.hpp>

#include "domain/aggregates.hpp"

// The stored names of the domain's fields and enumerators, in their order of declaration.
// Stored data depends on them: a field may be added as an optional; anything else needs a
// migration.
namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(Refusal, not_found, superseded, out_of_stock, unknown_sku, on_hand_changed,
    on_hand_out_of_range, too_many_locations, order_not_confirmed, order_closed, order_not_paid,
    order_not_shipped, order_already_paid, order_already_shipped, payment_in_progress,
    amount_mismatch, refund_exceeds_capture)

BOOST_DESCRIBE_STRUCT(Hold, (), (sku, location, quantity))
BOOST_DESCRIBE_STRUCT(StockLevel, (), (location, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(InventoryItem, (), (sku, locations))
BOOST_DESCRIBE_STRUCT(StockAdjusted, (), (sku, location, delta, reason, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockReserved, (), (sku, location, order_id, quantity, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockReleased, (), (sku, location, order_id, quantity, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockShipped, (),
    (sku, location, order_id, quantity, uncounted, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(ReservationRefused, (), (sku, order_id, reason))

BOOST_DESCRIBE_ENUM(Provider, manual, sandbox)
BOOST_DESCRIBE_ENUM(ProviderOperation, charge, refund)
BOOST_DESCRIBE_ENUM(PaymentStatus, pending, captured, declined, partially_refunded, refunded)
BOOST_DESCRIBE_STRUCT(ProviderAnswer, (), (approved, decline_reason))
BOOST_DESCRIBE_STRUCT(Intent, (), (operation, amount))
BOOST_DESCRIBE_STRUCT(Payment, (),
    (id, order_id, provider, payment_method, currency, amount, created_at, status, captured,
     refunded, decline_reason, intents, answered_calls, attempt, repeat_at))
BOOST_DESCRIBE_STRUCT(PaymentInitiated, (),
    (payment_id, order_id, provider, payment_method, currency, amount))
BOOST_DESCRIBE_STRUCT(PaymentCaptured, (), (payment_id, order_id, provider, currency, amount))
BOOST_DESCRIBE_STRUCT(PaymentDeclined, (),
    (payment_id, order_id, provider, currency, amount, reason))
BOOST_DESCRIBE_STRUCT(RefundInitiated, (), (payment_id, order_id, amount))
BOOST_DESCRIBE_STRUCT(PaymentRefunded, (),
    (payment_id, order_id, provider, currency, amount, refunded))
BOOST_DESCRIBE_STRUCT(ProviderCallRepeated, (), (payment_id, order_id))

BOOST_DESCRIBE_ENUM(OrderStatus, pending, confirmed, shipped, delivered, rejected, cancelled,
    expired)
BOOST_DESCRIBE_ENUM(OrderPaymentStatus, unpaid, pending, paid, partially_refunded, refunded)
BOOST_DESCRIBE_STRUCT(PricedLine, (), (id, sku, quantity, unit_price, discount, tax))
BOOST_DESCRIBE_STRUCT(LineProgress, (), (shipped, cancelled, returned))
BOOST_DESCRIBE_STRUCT(LineQuantity, (), (line_id, sku, quantity))
BOOST_DESCRIBE_STRUCT(Rejection, (), (reason, sku))
BOOST_DESCRIBE_STRUCT(Repayment, (), (payment_id, amount))
BOOST_DESCRIBE_STRUCT(Order, (),
    (id, customer_id, currency, lines, progress, shipping_amount, total, placed_at, expires_at,
     reference, metadata, status, holds, rejection, payment_status, payment_id, refunded))
BOOST_DESCRIBE_STRUCT(OrderPlaced, (),
    (order_id, customer_id, currency, lines, shipping_amount, total, expires_at, reference,
     metadata))
BOOST_DESCRIBE_STRUCT(OrderHoldAdded, (), (order_id, hold))
BOOST_DESCRIBE_STRUCT(OrderConfirmed, (), (order_id, customer_id, currency, total, holds))
BOOST_DESCRIBE_STRUCT(OrderRejected, (), (order_id, customer_id, reason, sku, released))
BOOST_DESCRIBE_STRUCT(LateHoldReturned, (), (order_id, released))
BOOST_DESCRIBE_STRUCT(OrderPaymentRequested, (),
    (order_id, payment_id, provider, payment_method, currency, amount, reported))
BOOST_DESCRIBE_STRUCT(OrderPaymentFailed, (), (order_id, payment_id))
BOOST_DESCRIBE_STRUCT(OrderPaid, (), (order_id, customer_id, payment_id, currency, amount))
BOOST_DESCRIBE_STRUCT(LatePaymentReturned, (), (order_id, refund))
BOOST_DESCRIBE_STRUCT(OrderRefunded, (), (order_id, customer_id, currency, amount, refunded))
BOOST_DESCRIBE_STRUCT(OrderShipped, (),
    (order_id, customer_id, carrier, tracking_number, lines, taken))
BOOST_DESCRIBE_STRUCT(OrderDelivered, (), (order_id, customer_id))
BOOST_DESCRIBE_STRUCT(OrderCancelled, (), (order_id, customer_id, reason, lines, released, refund))
BOOST_DESCRIBE_STRUCT(OrderExpired, (), (order_id, customer_id, released))

BOOST_DESCRIBE_ENUM(Topic, confirmed, shipped, refunded)
BOOST_DESCRIBE_STRUCT(Notification, (), (id, order_id, topic))
BOOST_DESCRIBE_STRUCT(NotificationRequested, (), (notification_id, order_id, customer_id, topic))
// clang-format on

}  // namespace ordercast
