#pragma once

#include "domain/order/order.hpp"

// The order's answer to each command, by the file that holds it.
namespace ordercast {

using OrderDecision = Decision<OrderEvent>;

// holding.cpp
OrderDecision decide_on(const Order& order, const RecordHolds& record, Time now);
OrderDecision decide_on(const Order& order, const RejectOrder& reject, Time now);
OrderDecision decide_on(const Order& order, const AmendOrder& amend, Time now);
OrderDecision decide_on(const Order& order, const ChangeDetails& change, Time now);
OrderDecision decide_on(const Order& order, const ExtendHold& extend, Time now);
OrderDecision decide_on(const Order& order, const ExpireOrder& expire, Time now);

// paying.cpp
OrderDecision decide_on(const Order& order, const PayOrder& pay, Time now);
OrderDecision decide_on(const Order& order, const ReportPayment& report, Time now);
OrderDecision decide_on(const Order& order, const CaptureAuthorization& capture, Time now);
OrderDecision decide_on(const Order& order, const VoidAuthorization& request, Time now);
OrderDecision decide_on(const Order& order, const RecordAuthorization& record, Time now);
OrderDecision decide_on(const Order& order, const RecordVoid& record, Time now);
OrderDecision decide_on(const Order& order, const RecordCapture& capture, Time now);
OrderDecision decide_on(const Order& order, const RecordDecline& decline, Time now);
OrderDecision decide_on(const Order& order, const RecordRefund& refund, Time now);

// fulfilling.cpp
OrderDecision decide_on(const Order& order, const ShipOrder& ship, Time now);
OrderDecision decide_on(const Order& order, const DeliverOrder& deliver, Time now);
OrderDecision decide_on(const Order& order, const CancelOrder& cancel, Time now);
OrderDecision decide_on(const Order& order, const ReturnOrder& back, Time now);

inline bool is_closed(const Order& order, Time now) {
  return order.has_ended() || (order.is_open() && now >= order.expires_at.value_or(Time::max()));
}

inline bool has_lapsed(const Order& order, Time now) {
  return order.authorization && !order.authorization->is_being_captured &&
         now >= order.authorization->capture_before;
}

inline std::optional<Refusal> why_no_new_payment(const Order& order) {
  using enum OrderPaymentStatus;
  if (order.status == OrderStatus::pending || order.amendment) return Refusal::order_not_confirmed;
  if (order.payment_status == pending) return Refusal::payment_in_progress;
  if (order.payment_status == unpaid || order.payment_status == voided) return std::nullopt;
  return Refusal::order_already_paid;
}

// The payment that has been started or authorised, and neither captured nor given up.
inline std::optional<PaymentId> open_payment_of(const Order& order) {
  const bool is_open = order.payment_status == OrderPaymentStatus::pending ||
                       order.payment_status == OrderPaymentStatus::authorized;
  return is_open ? order.payment_id : std::nullopt;
}

}  // namespace ordercast
