#include <algorithm>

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

// An order has at most one hold for a SKU and location.
auto hold_like(std::vector<Hold>& holds, const Hold& other) {
  return std::ranges::find_if(holds, [&](const Hold& hold) {
    return hold.sku == other.sku && hold.location == other.location;
  });
}

void end(Order& order, OrderStatus status) {
  order.status = status;
  order.holds.clear();
  order.amendment.reset();
}

void drop_holds(Order& order, const std::vector<Hold>& gone) {
  for (const Hold& hold : gone) hold_like(order.holds, hold)->quantity -= hold.quantity;
  std::erase_if(order.holds, [](const Hold& hold) { return hold.quantity.is_zero(); });
}

void set_expiry(Order& order, std::optional<Time> expires_at) {
  order.expires_at = expires_at;
  order.expiry_deferred_until.reset();
}

void set_refunded(Order& order, Money refunded) {
  order.refunded = refunded;
  if (refunded.is_zero()) {
    order.payment_status = OrderPaymentStatus::paid;
  } else {
    order.payment_status = refunded == order.captured ? OrderPaymentStatus::refunded
                                                      : OrderPaymentStatus::partially_refunded;
  }
}

void set_captured(Order& order, const PaymentId& payment_id, Money amount) {
  order.payment_status = OrderPaymentStatus::paid;
  order.payment_id = payment_id;
  order.captured = amount;
  order.authorization.reset();
}

void count(Order& order, const std::vector<LineQuantity>& lines, Quantity LineProgress::* counter) {
  for (const LineQuantity& line : lines)
    order.progress.at(line.line_id - 1).*counter += line.quantity;
}

void apply_to(Order& order, const OrderHoldAdded& added) {
  const auto known = hold_like(order.holds, added.hold);
  if (known == order.holds.end()) return order.holds.push_back(added.hold);
  known->quantity += added.hold.quantity;
}

void apply_to(Order& order, const OrderConfirmed& confirmed) {
  order.status = OrderStatus::confirmed;
  order.holds = confirmed.holds;
}

void apply_to(Order& order, const OrderRejected& rejected) {
  end(order, OrderStatus::rejected);
  order.rejection = Rejection{rejected.reason, rejected.sku};
}

void apply_to(Order& order, const AmendmentRequested& request) {
  order.amendment = Amendment{request.lines, request.shipping_amount};
  order.amendment_rejection.reset();
}

void apply_to(Order& order, const OrderHoldRefused& refused) {
  order.amendment->rejections.push_back(refused.rejection);
}

void apply_to(Order& order, const AmendmentRefused& refused) {
  order.amendment.reset();
  order.amendment_rejection = refused.rejection;
  drop_holds(order, refused.released);
}

void apply_to(Order& order, const OrderAmended& amended) {
  order.amendment.reset();
  order.lines = amended.lines;
  order.shipping_amount = amended.shipping_amount;
  order.total = amended.total;
  if (order.lowered_total) order.lowered_total = amended.amount_due;
  drop_holds(order, amended.released);
}

void apply_to(Order&, const OrderDetailsChanged&) {}
void apply_to(Order&, const LateHoldReturned&) {}
void apply_to(Order&, const LateAuthorizationReturned&) {}

void apply_to(Order& order, const OrderHoldExtended& extended) {
  set_expiry(order, extended.expires_at);
}

void apply_to(Order& order, const OrderPaymentRequested& requested) {
  order.payment_status = OrderPaymentStatus::pending;
  order.payment_id = requested.payment_id;
  order.authorization.reset();
}

void apply_to(Order& order, const OrderAuthorized& authorized) {
  order.payment_status = OrderPaymentStatus::authorized;
  order.payment_id = authorized.payment_id;
  order.authorization = Authorization{authorized.capture_before};
  set_expiry(order, std::nullopt);
}

void apply_to(Order& order, const OrderCaptureRequested&) {
  order.authorization->is_being_captured = true;
}

void apply_to(Order& order, const OrderPaymentVoided& voided) {
  order.payment_status = OrderPaymentStatus::voided;
  if (order.is_open()) set_expiry(order, voided.expires_at);
}

void apply_to(Order& order, const OrderPaymentFailed&) {
  order.payment_status = OrderPaymentStatus::unpaid;
}

void apply_to(Order& order, const OrderPaid& paid) {
  set_captured(order, paid.payment_id, paid.amount);
  set_expiry(order, std::nullopt);
}

void apply_to(Order& order, const LatePaymentReturned& late) {
  if (order.has_ended() && order.payment_id == late.refund.payment_id) {
    set_captured(order, late.refund.payment_id, late.refund.amount);
  }
}

void apply_to(Order& order, const OrderRefunded& refund) {
  set_refunded(order, refund.refunded);
}

void apply_to(Order& order, const OrderRefundReversed& reversal) {
  set_refunded(order, reversal.refunded);
}

void apply_to(Order& order, const OrderShipped& shipped) {
  count(order, shipped.lines, &LineProgress::shipped);
  drop_holds(order, shipped.taken);
  order.status = shipped.status;
}

void apply_to(Order& order, const OrderDelivered&) {
  order.status = OrderStatus::delivered;
}

void apply_to(Order& order, const OrderCancelled& cancelled) {
  count(order, cancelled.lines, &LineProgress::cancelled);
  drop_holds(order, cancelled.released);
  order.status = cancelled.status;
  order.lowered_total = cancelled.amount_due;
}

void apply_to(Order& order, const OrderReturned& returned) {
  count(order, returned.lines, &LineProgress::returned);
  order.lowered_total = returned.amount_due;
}

void apply_to(Order& order, const OrderExpiryDeferred& deferred) {
  order.expiry_deferred_until = deferred.until;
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
