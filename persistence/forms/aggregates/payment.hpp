#pragma once

#include <boost/describe.hpp>

#include "domain/ledger/posting.hpp"
#include "domain/payment/payment.hpp"
#include "persistence/forms/event_type.hpp"

namespace ordercast {

// clang-format off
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

template <> inline constexpr EventType event_type<PaymentAuthorized>{"payment.authorized", Audience::published};
template <> inline constexpr EventType event_type<PaymentCaptured>{"payment.captured", Audience::published};
template <> inline constexpr EventType event_type<PaymentDeclined>{"payment.declined", Audience::published};
template <> inline constexpr EventType event_type<PaymentRefunded>{"payment.refunded", Audience::published};
template <> inline constexpr EventType event_type<PaymentVoided>{"payment.voided", Audience::published};
template <> inline constexpr EventType event_type<RefundFailed>{"payment.refund_failed", Audience::published};
template <> inline constexpr EventType event_type<PaymentDisputed>{"payment.disputed", Audience::published};
template <> inline constexpr EventType event_type<PaymentInitiated>{"payment.initiated"};
template <> inline constexpr EventType event_type<RefundAccepted>{"payment.refund_accepted"};
template <> inline constexpr EventType event_type<LapseForeseen>{"payment.lapse_foreseen"};
template <> inline constexpr EventType event_type<MishapDismissed>{"payment.mishap_dismissed"};
template <> inline constexpr EventType event_type<ProviderCallQueued>{"payment.call_queued"};
template <> inline constexpr EventType event_type<ProviderCallAnswered>{"payment.call_answered"};
template <> inline constexpr EventType event_type<ProviderCallRepeated>{"payment.call_repeated"};
// clang-format on

}  // namespace ordercast
