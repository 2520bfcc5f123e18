#include "domain/order/rules.hpp"

// Collecting the money. Captures and voids are decided here and not by the payment, so that a
// shipment and a void can never both succeed.
namespace ordercast {
namespace {

// True for the awaited payment, and for an earlier one that came good while none is open.
bool welcomes(const Order& order, const PaymentId& payment_id, Money amount) {
  if (order.has_ended()) return false;
  return open_payment_of(order) == payment_id ||
         (!why_no_new_payment(order) && amount >= order.amount_due());
}

std::optional<Refusal> why_not_authorized(const Order& order, const PaymentId& payment_id) {
  if (order.payment_id != payment_id || order.payment_status != OrderPaymentStatus::authorized) {
    return Refusal::payment_not_authorized;
  }
  if (order.has_ended()) return Refusal::order_closed;
  if (order.authorization->is_being_captured) return Refusal::payment_in_progress;
  return std::nullopt;
}

OrderPaymentVoided payment_voided(const Order& order, Time now) {
  return {order.id, *order.payment_id, order.expires_at.value_or(now + limits::hold_after_void)};
}

}  // namespace

OrderDecision decide_on(const Order& order, const PayOrder& pay, Time now) {
  if (is_closed(order, now)) return Refusal::order_closed;
  if (const auto refusal = why_no_new_payment(order)) return *refusal;
  return OrderPaymentRequested{order.id,       pay.payment_id,     pay.provider, pay.payment_method,
                               order.currency, order.amount_due(), std::nullopt, pay.capture};
}

// The money has moved whatever became of the order, so even a closed one takes note.
OrderDecision decide_on(const Order& order, const ReportPayment& report, Time) {
  if (const auto refusal = why_no_new_payment(order)) return *refusal;
  const Money usual = order.status == OrderStatus::cancelled
                          ? order.total
                          : order.lowered_total.value_or(order.total);
  const Money amount = report.amount.value_or(usual);
  // The customer may have paid before some units were cancelled.
  const bool fits = amount == usual || amount == order.total;
  if (report.currency.value_or(order.currency) != order.currency || !fits) {
    return Refusal::amount_mismatch;
  }
  return OrderPaymentRequested{order.id,      report.payment_id, Provider::manual,
                               std::nullopt,  order.currency,    amount,
                               report.outcome};
}

OrderDecision decide_on(const Order& order, const CaptureAuthorization& capture, Time now) {
  if (order.payment_id == capture.payment_id && has_lapsed(order, now)) {
    return Refusal::authorization_lapsed;
  }
  if (const auto refusal = why_not_authorized(order, capture.payment_id)) return *refusal;
  const Money amount = capture.amount.value_or(order.amount_due());
  if (amount > order.amount_due()) return Refusal::capture_exceeds_authorization;
  return OrderCaptureRequested{order.id, capture.payment_id, amount};
}

OrderDecision decide_on(const Order& order, const VoidAuthorization& request, Time now) {
  // A payment that still waits for the customer can be given up too.
  const bool is_awaited =
      order.payment_status == OrderPaymentStatus::pending && order.payment_id == request.payment_id;
  const auto refusal = why_not_authorized(order, request.payment_id);
  if (refusal && !is_awaited) return *refusal;
  return payment_voided(order, now);
}

OrderDecision decide_on(const Order& order, const RecordAuthorization& record, Time) {
  const bool is_current = order.payment_id == record.payment_id;
  if (is_current && order.payment_status == OrderPaymentStatus::authorized) {
    return Refusal::superseded;
  }
  // Only the awaited payment can be authorised: the void of any other may be under way.
  if (order.has_ended() || open_payment_of(order) != record.payment_id) {
    return LateAuthorizationReturned{order.id, record.payment_id};
  }
  OrderDecision decision = OrderAuthorized{order.id, record.payment_id, record.capture_before};
  // No first shipment is left to capture it.
  if (!order.is_open()) {
    decision.then(OrderCaptureRequested{order.id, record.payment_id, order.amount_due()});
  }
  return decision;
}

OrderDecision decide_on(const Order& order, const RecordVoid& record, Time now) {
  if (open_payment_of(order) != record.payment_id) return Refusal::superseded;
  return payment_voided(order, now);
}

OrderDecision decide_on(const Order& order, const RecordCapture& capture, Time) {
  if (order.captured && order.payment_id == capture.payment_id) return Refusal::superseded;
  if (!welcomes(order, capture.payment_id, capture.amount)) {
    return LatePaymentReturned{order.id, {capture.payment_id, capture.amount}};
  }
  OrderPaid paid{order.id, order.customer_id, capture.payment_id, order.currency, capture.amount};
  if (capture.amount > order.amount_due()) {
    paid.refund = {capture.payment_id, capture.amount - order.amount_due()};
  }
  return paid;
}

OrderDecision decide_on(const Order& order, const RecordDecline& decline, Time) {
  if (open_payment_of(order) != decline.payment_id) return Refusal::superseded;
  return OrderPaymentFailed{order.id, decline.payment_id};
}

OrderDecision decide_on(const Order& order, const RecordRefund& refund, Time) {
  if (!order.captured || order.payment_id != refund.payment_id ||
      refund.refunded == order.refunded) {
    return Refusal::superseded;
  }
  if (refund.refunded < order.refunded) {
    return OrderRefundReversed{order.id, order.customer_id, refund.refunded};
  }
  return OrderRefunded{order.id, order.customer_id, order.currency,
                       refund.refunded - order.refunded, refund.refunded};
}

}  // namespace ordercast
