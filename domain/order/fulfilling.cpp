#include "domain/order/rules.hpp"
#include "domain/order/units.hpp"

// What becomes of each unit: shipped, cancelled or returned.
namespace ordercast {
namespace {

using Lines = std::vector<LineQuantity>;

// Every line, with the units that have neither shipped nor been cancelled.
Lines units_left(const Order& order) {
  Lines left;
  for (const PricedLine& line : order.lines) {
    const LineProgress& progress = order.progress.at(line.id - 1);
    left.push_back({line.id, line.sku, line.quantity - progress.shipped - progress.cancelled});
  }
  return left;
}

Lines units_with_customer(const Order& order) {
  Lines out;
  for (const PricedLine& line : order.lines) {
    const LineProgress& progress = order.progress.at(line.id - 1);
    out.push_back({line.id, line.sku, progress.shipped - progress.returned});
  }
  return out;
}

struct Chosen {
  Lines lines;
  std::optional<Refusal> refusal;
};

// `eligible` has one item for each line of the order.
Chosen choose(Lines eligible, const Selection& selection) {
  Chosen chosen;
  for (const LineUnits& wanted : selection) {
    if (wanted.line_id < 1 || wanted.line_id > std::ssize(eligible)) {
      return {.refusal = Refusal::unknown_line};
    }
    const LineQuantity& line = eligible[wanted.line_id - 1];
    if (wanted.quantity > line.quantity) return {.refusal = Refusal::quantity_exceeded};
    chosen.lines.push_back({line.line_id, line.sku, wanted.quantity});
  }
  if (selection.empty()) chosen.lines = std::move(eligible);
  std::erase_if(chosen.lines, [](const LineQuantity& line) { return line.quantity.is_zero(); });
  if (chosen.lines.empty()) chosen.refusal = Refusal::quantity_exceeded;
  return chosen;
}

// Cancelled and returned units count as one series, so their shares never exceed the line's worth.
Money worth_of(const Order& order, const Lines& lines) {
  const std::vector<Money> worths = line_worths(order.lines, order.shipping_amount);
  Money sum;
  for (const LineQuantity& line : lines) {
    const std::size_t index = line.line_id - 1;
    const Quantity before = order.progress[index].cancelled + order.progress[index].returned;
    const auto share = [&](Quantity units) {
      return share_of(worths[index], units.count(), order.lines[index].quantity.count());
    };
    sum += share(before + line.quantity) - share(before);
  }
  return sum;
}

std::optional<Repayment> repayment_down_to(const Order& order, Money amount_due) {
  const Money kept = std::min(order.captured.value_or(Money()), order.amount_due());
  if (kept <= amount_due) return std::nullopt;
  return Repayment{*order.payment_id, kept - amount_due};
}

std::optional<Refusal> why_nothing_left(const Order& order) {
  if (order.has_shipped()) return Refusal::order_already_shipped;
  if (order.has_ended()) return Refusal::order_closed;
  if (order.status == OrderStatus::pending || order.amendment) return Refusal::order_not_confirmed;
  return std::nullopt;
}

bool is_funded(const Order& order) {
  using enum OrderPaymentStatus;
  if (order.payment_status == refunded) return order.amount_due().is_zero();
  return order.payment_status == authorized || order.captured;
}

// The units left, as far as the holds cover them.
Lines units_covered(const Order& order, const std::vector<Hold>& holds) {
  UnitsBySku held = units_by_sku(holds);
  Lines covered = units_left(order);
  for (LineQuantity& line : covered) {
    line.quantity = std::min(line.quantity, held[line.sku]);
    held[line.sku] -= line.quantity;
  }
  return covered;
}

}  // namespace

OrderDecision decide_on(const Order& order, const ShipOrder& ship, Time now) {
  if (const auto refusal = why_nothing_left(order)) return *refusal;
  if (has_lapsed(order, now)) return Refusal::authorization_lapsed;
  if (!is_funded(order)) return Refusal::order_not_paid;

  std::vector<Hold> holds = order.holds;
  std::erase_if(holds,
                [&](const Hold& hold) { return ship.location && hold.location != *ship.location; });
  auto [lines, refusal] =
      choose(ship.lines.empty() ? units_covered(order, holds) : units_left(order), ship.lines);
  if (refusal) return *refusal;
  std::vector<Hold> taken = draw_on(holds, units_by_sku(lines));
  if (units_in(taken) < units_in(lines)) return Refusal::quantity_exceeded;

  OrderDecision decision;
  if (order.authorization && !order.authorization->is_being_captured) {
    decision.then(OrderCaptureRequested{order.id, *order.payment_id, order.amount_due()});
  }
  const bool is_last = units_in(taken) == units_in(order.holds);
  return decision.then(OrderShipped{
      order.id, order.customer_id, ship.carrier, ship.tracking_number, std::move(lines),
      std::move(taken), is_last ? OrderStatus::shipped : OrderStatus::partially_shipped});
}

OrderDecision decide_on(const Order& order, const DeliverOrder&, Time) {
  if (order.status == OrderStatus::delivered) return Refusal::superseded;
  if (order.has_ended()) return Refusal::order_closed;
  if (!order.has_shipped()) return Refusal::order_not_shipped;
  return OrderDelivered{order.id, order.customer_id};
}

OrderDecision decide_on(const Order& order, const CancelOrder& cancel, Time) {
  if (const auto refusal = why_nothing_left(order)) return *refusal;
  const auto [lines, refusal] = choose(units_left(order), cancel.lines);
  if (refusal) return *refusal;

  const Money due = order.amount_due() - worth_of(order, lines);
  OrderCancelled cancelled{.order_id = order.id,
                           .customer_id = order.customer_id,
                           .reason = cancel.reason,
                           .lines = lines,
                           .released = give_up(order.holds, units_by_sku(lines)),
                           .refund = repayment_down_to(order, due),
                           .status = order.status,
                           .amount_due = due};
  if (units_in(lines) < units_in(order.holds)) return cancelled;
  cancelled.status = order.is_open() ? OrderStatus::cancelled : OrderStatus::shipped;
  if (order.is_open()) cancelled.abandoned_payment_id = open_payment_of(order);
  return cancelled;
}

OrderDecision decide_on(const Order& order, const ReturnOrder& back, Time) {
  if (order.has_ended()) return Refusal::order_closed;
  if (order.is_open()) return Refusal::order_not_shipped;
  const auto [lines, refusal] = choose(units_with_customer(order), back.lines);
  if (refusal) return *refusal;
  const Money due = order.amount_due() - (back.refund ? worth_of(order, lines) : Money());
  return OrderReturned{order.id,
                       order.customer_id,
                       back.reason,
                       lines,
                       back.restock,
                       back.location,
                       repayment_down_to(order, due),
                       due};
}

}  // namespace ordercast
