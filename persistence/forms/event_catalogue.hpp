#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/aggregates.hpp"

// The name of each domain event in the outbox, and whether it is also an integration event.
// A published event's stored form must fit its contract in persistence/contracts.
namespace ordercast {

enum class Audience { internal, published };

struct EventType {
  std::string_view name;
  Audience audience = Audience::internal;
  // The contract's major version.
  int schema_version = 1;
};

// An event that is missing below does not compile.
template <class Fact>
constexpr EventType event_type = Fact::is_missing_from_the_event_catalogue;

// clang-format off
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

template <> inline constexpr EventType event_type<StockAdjusted>{"stock.adjusted", Audience::published};
template <> inline constexpr EventType event_type<StockRanLow>{"stock.low", Audience::published};
template <> inline constexpr EventType event_type<StockReserved>{"stock.reserved"};
template <> inline constexpr EventType event_type<StockReleased>{"stock.released"};
template <> inline constexpr EventType event_type<StockShipped>{"stock.shipped"};
template <> inline constexpr EventType event_type<StockReturned>{"stock.returned"};
template <> inline constexpr EventType event_type<StockTransferred>{"stock.transferred"};
template <> inline constexpr EventType event_type<StockConfigured>{"stock.configured"};
template <> inline constexpr EventType event_type<ReservationRefused>{"stock.reservation_refused"};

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

template <> inline constexpr EventType event_type<NotificationRequested>{"notification.requested", Audience::published};

template <> inline constexpr EventType event_type<AlarmRaised>{"alarm.raised", Audience::published};
template <> inline constexpr EventType event_type<AlarmCleared>{"alarm.cleared", Audience::published};
// clang-format on

// Calls `function` with the std::type_identity of every domain event.
template <class Function>
void for_each_event_type(Function function) {
  namespace mp = boost::mp11;
  mp::mp_for_each<mp::mp_transform<std::type_identity, AllFacts>>(function);
}

EventType type_of(const Event& event);
// In the order of AllFacts.
const std::vector<EventType>& event_types();

// The published types that any of the patterns matches. A pattern is a type, a prefix such as
// `order.*`, or `*`.
std::vector<std::string> published_types_matching(const std::vector<std::string>& patterns);

}  // namespace ordercast
