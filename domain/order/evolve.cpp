#include "domain/order/order.hpp"

namespace ordercast {
namespace {

Order order_from(const OrderPlaced& placed, Time at) {
  return {.id = placed.order_id,
          .customer_id = placed.customer_id,
          .currency = placed.currency,
          .lines = placed.lines,
          .progress = std::vector<LineProgress>(placed.lines.size()),
          .shipping_amount = placed.shipping_amount,
          .total = placed.total,
          .placed_at = at,
          .expires_at = placed.expires_at,
          .reference = placed.reference,
          .metadata = placed.metadata};
}

void end(Order& order, OrderStatus status) {
  order.status = status;
  order.holds.clear();
}

void count(Order& order, const std::vector<LineQuantity>& lines, Quantity LineProgress::* counter) {
  for (const LineQuantity& line : lines)
    order.progress.at(line.line_id - 1).*counter += line.quantity;
}

void apply_to(Order& order, const OrderHoldAdded& added) {
  order.holds.push_back(added.hold);
}

void apply_to(Order& order, const OrderConfirmed& confirmed) {
  order.status = OrderStatus::confirmed;
  order.holds = confirmed.holds;
}

void apply_to(Order& order, const OrderRejected& rejected) {
  end(order, OrderStatus::rejected);
  order.rejection = Rejection{rejected.reason, rejected.sku};
}

void apply_to(Order&, const LateHoldReturned&) {}

void apply_to(Order& order, const OrderPaymentRequested& requested) {
  order.payment_status = OrderPaymentStatus::pending;
  order.payment_id = requested.payment_id;
}

void apply_to(Order& order, const OrderPaymentFailed&) {
  order.payment_status = OrderPaymentStatus::unpaid;
}

void apply_to(Order& order, const OrderPaid&) {
  order.payment_status = OrderPaymentStatus::paid;
  order.expires_at.reset();
}

void apply_to(Order& order, const LatePaymentReturned&) {
  order.payment_status = OrderPaymentStatus::paid;
}

void apply_to(Order& order, const OrderRefunded& refund) {
  order.refunded = refund.refunded;
  order.payment_status = order.refunded == order.total ? OrderPaymentStatus::refunded
                                                       : OrderPaymentStatus::partially_refunded;
}

void apply_to(Order& order, const OrderShipped& shipped) {
  count(order, shipped.lines, &LineProgress::shipped);
  end(order, OrderStatus::shipped);
}

void apply_to(Order& order, const OrderDelivered&) {
  order.status = OrderStatus::delivered;
}

void apply_to(Order& order, const OrderCancelled& cancelled) {
  count(order, cancelled.lines, &LineProgress::cancelled);
  end(order, OrderStatus::cancelled);
}

void apply_to(Order& order, const OrderExpired&) {
  end(order, OrderStatus::expired);
}

}  // namespace

void Order::evolve(std::optional<Order>& order, const Event& event, Time at) {
  std::visit(Match{[&](const OrderPlaced& placed) { order = order_from(placed, at); },
                   [&](const auto& later) { apply_to(order.value(), later); }},
             event);
}

}  // namespace ordercast
