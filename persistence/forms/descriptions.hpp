#pragma once

#include <boost/describe.hpp>

#include "domain/aggregates.hpp"
#include "domain/ledger/posting.hpp"

// The stored names of the domain's fields and enumerators, in their order of declaration.
// Stored data depends on them: a field may be added as an optional; anything else needs a
// migration.
namespace ordercast {

// clang-format off
BOOST_DESCRIBE_ENUM(Refusal, not_found, superseded, out_of_stock, unknown_sku, on_hand_changed,
    on_hand_out_of_range, too_many_locations, too_few_to_transfer, order_not_confirmed,
    order_closed, order_not_paid, order_not_shipped, order_already_paid, order_already_shipped,
    payment_in_progress, unknown_line, quantity_exceeded, total_out_of_range, amount_mismatch,
    refund_exceeds_capture, payment_not_authorized, authorization_lapsed,
    capture_exceeds_authorization)

BOOST_DESCRIBE_STRUCT(Hold, (), (sku, location, quantity))
BOOST_DESCRIBE_STRUCT(StockLevel, (), (location, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockPolicy, (), (backorder_limit, low_stock_threshold))
BOOST_DESCRIBE_STRUCT(InventoryItem, (), (sku, locations, policy))
BOOST_DESCRIBE_STRUCT(StockAdjusted, (), (sku, location, delta, reason, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockReserved, (), (sku, location, order_id, quantity, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockReleased, (), (sku, location, order_id, quantity, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockShipped, (),
    (sku, location, order_id, quantity, uncounted, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockReturned, (), (sku, location, order_id, quantity, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockTransferred, (),
    (sku, location, other_location, delta, reason, on_hand, reserved))
BOOST_DESCRIBE_STRUCT(StockConfigured, (), (sku, policy, locations))
BOOST_DESCRIBE_STRUCT(StockRanLow, (), (sku, available, threshold))
BOOST_DESCRIBE_STRUCT(ReservationRefused, (), (sku, order_id, reason))

BOOST_DESCRIBE_ENUM(Provider, manual, sandbox, stripe)
BOOST_DESCRIBE_ENUM(CaptureMode, automatic, manual)
BOOST_DESCRIBE_ENUM(ProviderOperation, open, charge, capture, cancel, refund, check)
BOOST_DESCRIBE_ENUM(ChargeState, waiting, awaits_customer, declined, authorized, captured,
    cancelled)
BOOST_DESCRIBE_ENUM(RefundState, pending, succeeded, failed)
BOOST_DESCRIBE_ENUM(DisputeState, open, won, lost)
BOOST_DESCRIBE_ENUM(PaymentStatus, pending, authorized, captured, declined, voided,
    partially_refunded, refunded)
BOOST_DESCRIBE_ENUM(VoidReason, cancelled, lapsed, capture_failed)
BOOST_DESCRIBE_ENUM(Concern, payment_unknown, dispute_open, authorization_lapsing,
    authorization_lapsed, capture_failed, refund_failed)
BOOST_DESCRIBE_ENUM(Account, provider, sales, refunds, disputes)
BOOST_DESCRIBE_STRUCT(ProviderRefund, (), (reference, amount, state))
BOOST_DESCRIBE_STRUCT(Dispute, (), (reference, amount, state, reason))
BOOST_DESCRIBE_STRUCT(ProviderReport, (),
    (reference, state, captured, capture_before, refunds, disputes))
BOOST_DESCRIBE_STRUCT(ProviderAnswer, (), (approved, decline_reason, report))
BOOST_DESCRIBE_STRUCT(Intent, (), (operation, amount))
BOOST_DESCRIBE_STRUCT(Payment, (),
    (id, order_id, provider, payment_method, currency, amount, capture, created_at, status,
     authorized, captured, refunded, failed_refunds, decline_reason, capture_before, is_lapsing,
     mishap, reference, awaits_customer, refunds, disputes, intents, answered_calls, attempt,
     call_at))
BOOST_DESCRIBE_STRUCT(PaymentInitiated, (),
    (payment_id, order_id, provider, payment_method, currency, amount, capture))
BOOST_DESCRIBE_STRUCT(PaymentAuthorized, (),
    (payment_id, order_id, provider, currency, amount, capture_before))
BOOST_DESCRIBE_STRUCT(PaymentCaptured, (), (payment_id, order_id, provider, currency, amount))
BOOST_DESCRIBE_STRUCT(PaymentDeclined, (),
    (payment_id, order_id, provider, currency, amount, reason))
BOOST_DESCRIBE_STRUCT(PaymentVoided, (), (payment_id, order_id, provider, currency, amount, reason))
BOOST_DESCRIBE_STRUCT(PaymentRefunded, (),
    (payment_id, order_id, provider, currency, amount, refunded, reference))
BOOST_DESCRIBE_STRUCT(RefundFailed, (),
    (payment_id, order_id, provider, currency, amount, refunded, reverses_refund, reference,
     reason))
BOOST_DESCRIBE_STRUCT(PaymentDisputed, (),
    (payment_id, order_id, provider, currency, dispute, reverses_loss))
BOOST_DESCRIBE_STRUCT(ProviderCallQueued, (), (payment_id, order_id, operation, amount))
BOOST_DESCRIBE_STRUCT(ProviderCallRepeated, (), (payment_id, order_id))
BOOST_DESCRIBE_STRUCT(ProviderCallAnswered, (), (payment_id, order_id, reference, awaits_customer))
BOOST_DESCRIBE_STRUCT(RefundAccepted, (), (payment_id, order_id, reference, amount))
BOOST_DESCRIBE_STRUCT(LapseForeseen, (), (payment_id, order_id))
BOOST_DESCRIBE_STRUCT(MishapDismissed, (), (payment_id, order_id))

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

BOOST_DESCRIBE_ENUM(Topic, confirmed, shipped, refunded)
BOOST_DESCRIBE_STRUCT(Notification, (), (id, order_id, topic))
BOOST_DESCRIBE_STRUCT(NotificationRequested, (), (notification_id, order_id, customer_id, topic))

BOOST_DESCRIBE_ENUM(AlarmKind, dead_letter, growing_lag, restart_loop)
BOOST_DESCRIBE_STRUCT(OperatorAlarm, (), (id, trouble, subject, detail, raised_at))
BOOST_DESCRIBE_STRUCT(AlarmRaised, (), (alarm_id, kind, subject, detail))
BOOST_DESCRIBE_STRUCT(AlarmCleared, (), (alarm_id, kind, subject, detail))
// clang-format on

}  // namespace ordercast
