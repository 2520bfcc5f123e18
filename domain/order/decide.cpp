#include "domain/order/order.hpp"

namespace ordercast {
namespace {

using OrderDecision = Decision<OrderEvent>;

// Placing.

OrderDecision place(const PlaceOrder& place, Time now) {
  return OrderPlaced{.order_id = place.order_id,
                     .customer_id = place.customer_id,
                     .currency = place.currency,
                     .lines = place.lines,
                     .shipping_amount = place.shipping_amount,
                     .total = total_of(place.lines, place.shipping_amount),
                     .expires_at = now + place.hold,
                     .reference = place.reference,
                     .metadata = place.metadata};
}

OrderDecision decide_on(const Order&, const PlaceOrder&, Time) {
  return Refusal::superseded;
}

Quantity units_in(const auto& items) {
  Quantity units;
  for (const auto& item : items) units += item.quantity;
  return units;
}

OrderDecision decide_on(const Order& order, const RecordHold& record, Time) {
  if (!order.is_open() && !order.has_shipped()) return LateHoldReturned{order.id, {record.hold}};
  if (order.status != OrderStatus::pending) return Refusal::superseded;
  if (units_in(order.holds) + record.hold.quantity < units_in(order.lines)) {
    return OrderHoldAdded{order.id, record.hold};
  }
  std::vector<Hold> holds = order.holds;
  holds.push_back(record.hold);
  return OrderConfirmed{order.id, order.customer_id, order.currency, order.total, std::move(holds)};
}

OrderDecision decide_on(const Order& order, const RejectOrder& reject, Time) {
  if (order.status != OrderStatus::pending) return Refusal::superseded;
  return OrderRejected{order.id, order.customer_id, reject.reason, reject.sku, order.holds};
}

// Paying.

std::optional<Refusal> why_not_open(const Order& order) {
  if (order.has_shipped()) return Refusal::order_already_shipped;
  if (!order.is_open()) return Refusal::order_closed;
  return std::nullopt;
}

std::optional<Refusal> why_no_new_payment(const Order& order) {
  if (order.status == OrderStatus::pending) return Refusal::order_not_confirmed;
  if (order.payment_status == OrderPaymentStatus::pending) return Refusal::payment_in_progress;
  if (order.payment_status != OrderPaymentStatus::unpaid) return Refusal::order_already_paid;
  return std::nullopt;
}

bool has_run_out(const Order& order, Time now) {
  return order.deadline() && now >= *order.deadline();
}

OrderDecision decide_on(const Order& order, const PayOrder& pay, Time now) {
  if ((!order.is_open() && !order.has_shipped()) || has_run_out(order, now)) {
    return Refusal::order_closed;
  }
  if (const auto refusal = why_no_new_payment(order)) return *refusal;
  std::optional<ProviderAnswer> reported;
  if (pay.provider == Provider::manual) reported = ProviderAnswer{.approved = true};
  return OrderPaymentRequested{order.id,       pay.payment_id, pay.provider, pay.payment_method,
                               order.currency, order.total,    reported};
}

// The money has moved whatever became of the order, so even a closed one takes note.
OrderDecision decide_on(const Order& order, const ReportPayment& report, Time) {
  if (const auto refusal = why_no_new_payment(order)) return *refusal;
  if (report.currency.value_or(order.currency) != order.currency ||
      report.amount.value_or(order.total) != order.total) {
    return Refusal::amount_mismatch;
  }
  return OrderPaymentRequested{order.id,       report.payment_id, Provider::manual, std::nullopt,
                               order.currency, order.total,       report.outcome};
}

bool awaits(const Order& order, const PaymentId& payment_id) {
  return order.payment_status == OrderPaymentStatus::pending && order.payment_id == payment_id;
}

OrderDecision decide_on(const Order& order, const RecordCapture& capture, Time) {
  if (!awaits(order, capture.payment_id)) return Refusal::superseded;
  if (!order.is_open()) return LatePaymentReturned{order.id, {capture.payment_id, capture.amount}};
  return OrderPaid{order.id, order.customer_id, capture.payment_id, order.currency, capture.amount};
}

OrderDecision decide_on(const Order& order, const RecordDecline& decline, Time) {
  if (!awaits(order, decline.payment_id)) return Refusal::superseded;
  return OrderPaymentFailed{order.id, decline.payment_id};
}

OrderDecision decide_on(const Order& order, const RecordRefund& refund, Time) {
  // A free order's refund of nothing still has to close its payment.
  const bool is_first = order.payment_status == OrderPaymentStatus::paid;
  if (!is_first && refund.refunded <= order.refunded) return Refusal::superseded;
  return OrderRefunded{order.id, order.customer_id, order.currency,
                       refund.refunded - order.refunded, refund.refunded};
}

// Ending.

std::vector<LineQuantity> units_left(const Order& order) {
  std::vector<LineQuantity> left;
  for (const PricedLine& line : order.lines) {
    const LineProgress& progress = order.progress.at(line.id - 1);
    const Quantity units = line.quantity - progress.shipped - progress.cancelled;
    if (!units.is_zero()) left.push_back({line.id, line.sku, units});
  }
  return left;
}

OrderDecision decide_on(const Order& order, const ShipOrder& ship, Time) {
  if (const auto refusal = why_not_open(order)) return *refusal;
  if (order.payment_status != OrderPaymentStatus::paid) return Refusal::order_not_paid;
  return OrderShipped{order.id,          order.customer_id, ship.carrier, ship.tracking_number,
                      units_left(order), order.holds};
}

OrderDecision decide_on(const Order& order, const DeliverOrder&, Time) {
  if (order.status == OrderStatus::delivered) return Refusal::superseded;
  if (order.is_open()) return Refusal::order_not_shipped;
  if (!order.has_shipped()) return Refusal::order_closed;
  return OrderDelivered{order.id, order.customer_id};
}

OrderDecision decide_on(const Order& order, const CancelOrder& cancel, Time) {
  if (const auto refusal = why_not_open(order)) return *refusal;
  std::optional<Repayment> refund;
  if (order.payment_status == OrderPaymentStatus::paid) refund = {*order.payment_id, order.total};
  return OrderCancelled{order.id,          order.customer_id, cancel.reason,
                        units_left(order), order.holds,       refund};
}

OrderDecision decide_on(const Order& order, const ExpireOrder&, Time now) {
  if (!has_run_out(order, now)) return Refusal::superseded;
  return OrderExpired{order.id, order.customer_id, order.holds};
}

}  // namespace

OrderDecision Order::decide(const Order* order, const Command& command, Time now) {
  if (order != nullptr) {
    return std::visit([&](const auto& each) { return decide_on(*order, each, now); }, command);
  }
  if (const auto* first = std::get_if<PlaceOrder>(&command)) return place(*first, now);
  return Refusal::not_found;
}

}  // namespace ordercast
