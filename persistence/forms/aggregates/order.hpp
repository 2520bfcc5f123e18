#pragma once

#include <boost/describe.hpp>

#include "domain/order/order.hpp"
#include "persistence/forms/event_type.hpp"

namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(OrderStatus, pending, confirmed, partially_shipped, shipped, delivered,
    rejected, cancelled, expired)
BOOST_DESCRIBE_ENUM(OrderPaymentStatus, unpaid, pending, authorized, paid, partially_refunded,
    refunded, voided)
BOOST_DESCRIBE_STRUCT(PricedLine, (), (id, sku, quantity, unit_price, discount, tax))
BOOST_DESCRIBE_STRUCT(LineProgress, (), (shipped, cancelled, returned))
BOOST_DESCRIBE_STRUCT(LineQuantity, (), (line_id, sku, quantity))
BOOST_DESCRIBE_STRUCT(SkuQuantity, (), (sku, quantity))
BOOST_DESCRIBE_STRUCT(Rejection, (), (reason, sku))
BOOST_DESCRIBE_STRUCT(Repayment, (), (payment_id, amount))
BOOST_DESCRIBE_STRUCT(Amendment, (), (lines, shipping_amount, rejections))
BOOST_DESCRIBE_STRUCT(Authorization, (), (capture_before, is_being_captured))
BOOST_DESCRIBE_STRUCT(Order, (),
    (id, customer_id, currency, lines, progress, shipping_amount, total, placed_at, expires_at,
     reference, metadata, status, holds, rejection, payment_status, payment_id, refunded, captured,
     lowered_total, authorization, amendment, amendment_rejection, expiry_deferred_until))
BOOST_DESCRIBE_STRUCT(OrderPlaced, (),
    (order_id, customer_id, currency, lines, shipping_amount, total, expires_at, reference,
     metadata))
BOOST_DESCRIBE_STRUCT(OrderHoldAdded, (), (order_id, hold))
BOOST_DESCRIBE_STRUCT(OrderConfirmed, (), (order_id, customer_id, currency, total, holds))
BOOST_DESCRIBE_STRUCT(OrderRejected, (), (order_id, customer_id, reason, sku, released))
BOOST_DESCRIBE_STRUCT(AmendmentRequested, (), (order_id, lines, shipping_amount, wanted))
BOOST_DESCRIBE_STRUCT(OrderHoldRefused, (), (order_id, rejection))
BOOST_DESCRIBE_STRUCT(AmendmentRefused, (), (order_id, rejection, released))
BOOST_DESCRIBE_STRUCT(OrderAmended, (),
    (order_id, customer_id, currency, lines, shipping_amount, total, amount_due, released))
BOOST_DESCRIBE_STRUCT(OrderDetailsChanged, (), (order_id, customer_id))
BOOST_DESCRIBE_STRUCT(OrderHoldExtended, (), (order_id, customer_id, expires_at))
BOOST_DESCRIBE_STRUCT(LateHoldReturned, (), (order_id, released))
BOOST_DESCRIBE_STRUCT(OrderPaymentRequested, (),
    (order_id, payment_id, provider, payment_method, currency, amount, reported, capture))
BOOST_DESCRIBE_STRUCT(OrderAuthorized, (), (order_id, payment_id, capture_before))
BOOST_DESCRIBE_STRUCT(LateAuthorizationReturned, (), (order_id, abandoned_payment_id))
BOOST_DESCRIBE_STRUCT(OrderCaptureRequested, (), (order_id, payment_id, amount))
BOOST_DESCRIBE_STRUCT(OrderPaymentVoided, (), (order_id, abandoned_payment_id, expires_at))
BOOST_DESCRIBE_STRUCT(OrderPaymentFailed, (), (order_id, payment_id))
BOOST_DESCRIBE_STRUCT(OrderPaid, (), (order_id, customer_id, payment_id, currency, amount, refund))
BOOST_DESCRIBE_STRUCT(LatePaymentReturned, (), (order_id, refund))
BOOST_DESCRIBE_STRUCT(OrderRefunded, (), (order_id, customer_id, currency, amount, refunded))
BOOST_DESCRIBE_STRUCT(OrderRefundReversed, (), (order_id, customer_id, refunded))
BOOST_DESCRIBE_STRUCT(OrderShipped, (),
    (order_id, customer_id, carrier, tracking_number, lines, taken, status))
BOOST_DESCRIBE_STRUCT(OrderDelivered, (), (order_id, customer_id))
BOOST_DESCRIBE_STRUCT(OrderCancelled, (),
    (order_id, customer_id, reason, lines, released, refund, status, amount_due,
     abandoned_payment_id))
BOOST_DESCRIBE_STRUCT(OrderReturned, (),
    (order_id, customer_id, reason, lines, restock, location, refund, amount_due))
BOOST_DESCRIBE_STRUCT(OrderExpiryDeferred, (), (order_id, payment_id, until))
BOOST_DESCRIBE_STRUCT(OrderExpired, (), (order_id, customer_id, released, abandoned_payment_id))

template <> inline constexpr EventType event_type<OrderPlaced>{"order.placed", Audience::published};
template <> inline constexpr EventType event_type<OrderConfirmed>{"order.confirmed", Audience::published};
template <> inline constexpr EventType event_type<OrderRejected>{"order.rejected", Audience::published};
template <> inline constexpr EventType event_type<OrderPaid>{"order.paid", Audience::published};
template <> inline constexpr EventType event_type<OrderShipped>{"order.shipped", Audience::published};
template <> inline constexpr EventType event_type<OrderDelivered>{"order.delivered", Audience::published};
template <> inline constexpr EventType event_type<OrderCancelled>{"order.cancelled", Audience::published};
template <> inline constexpr EventType event_type<OrderExpired>{"order.expired", Audience::published};
template <> inline constexpr EventType event_type<OrderReturned>{"order.returned", Audience::published};
template <> inline constexpr EventType event_type<OrderAmended>{"order.amended", Audience::published};
template <> inline constexpr EventType event_type<OrderDetailsChanged>{"order.details_changed", Audience::published};
template <> inline constexpr EventType event_type<OrderHoldExtended>{"order.hold_extended", Audience::published};
template <> inline constexpr EventType event_type<OrderHoldAdded>{"order.hold_added"};
template <> inline constexpr EventType event_type<AmendmentRequested>{"order.amendment_requested"};
template <> inline constexpr EventType event_type<OrderHoldRefused>{"order.hold_refused"};
template <> inline constexpr EventType event_type<AmendmentRefused>{"order.amendment_refused"};
template <> inline constexpr EventType event_type<OrderExpiryDeferred>{"order.expiry_deferred"};
template <> inline constexpr EventType event_type<LateHoldReturned>{"order.late_hold_returned"};
template <> inline constexpr EventType event_type<OrderPaymentRequested>{"order.payment_requested"};
template <> inline constexpr EventType event_type<OrderAuthorized>{"order.authorized"};
template <> inline constexpr EventType event_type<LateAuthorizationReturned>{"order.late_authorization_returned"};
template <> inline constexpr EventType event_type<OrderCaptureRequested>{"order.capture_requested"};
template <> inline constexpr EventType event_type<OrderPaymentVoided>{"order.payment_voided"};
template <> inline constexpr EventType event_type<OrderPaymentFailed>{"order.payment_failed"};
template <> inline constexpr EventType event_type<LatePaymentReturned>{"order.late_payment_returned"};
template <> inline constexpr EventType event_type<OrderRefunded>{"order.refunded"};
template <> inline constexpr EventType event_type<OrderRefundReversed>{"order.refund_reversed"};
// clang-format on

}  // namespace ordercast
