#include "domain/order/rules.hpp"
#include "domain/order/units.hpp"

// Before payment: getting the stock, changing what is held, and letting it go.
namespace ordercast {
namespace {

// What the order would have to hold if it had these lines.
UnitsBySku units_needed(const Order& order, const std::vector<PricedLine>& lines) {
  UnitsBySku needed;
  for (const PricedLine& line : lines) {
    needed[line.sku] += line.quantity - order.progress.at(line.id - 1).cancelled;
  }
  return needed;
}

std::vector<SkuQuantity> units_missing(const Order& order, const std::vector<PricedLine>& lines) {
  UnitsBySku held = units_by_sku(order.holds);
  std::vector<SkuQuantity> missing;
  for (const auto& [sku, needed] : units_needed(order, lines)) {
    if (needed > held[sku]) missing.push_back({sku, needed - held[sku]});
  }
  return missing;
}

std::vector<Hold> spare_holds(const Order& order, const std::vector<PricedLine>& lines) {
  UnitsBySku spare = units_by_sku(order.holds);
  for (const auto& [sku, needed] : units_needed(order, lines)) spare[sku] -= needed;
  return give_up(order.holds, std::move(spare));
}

OrderAmended amended(const Order& order, const Amendment& amendment) {
  const std::vector<Money> worths = line_worths(amendment.lines, amendment.shipping_amount);
  const Money total = total_of(amendment.lines, amendment.shipping_amount);
  Money due = total;
  for (const PricedLine& line : amendment.lines) {
    due -= share_of(worths.at(line.id - 1), order.progress.at(line.id - 1).cancelled.count(),
                    line.quantity.count());
  }
  return {order.id,
          order.customer_id,
          order.currency,
          amendment.lines,
          amendment.shipping_amount,
          total,
          due,
          spare_holds(order, amendment.lines)};
}

// An amendment ends only when each of its SKUs has answered, so no answer reaches the next one.
OrderDecision advance_amendment(const Order& before, OrderDecision decision, Time now) {
  std::optional<Order> order = before;
  for (const OrderEvent& event : decision.events) Order::evolve(order, event, now);
  const Amendment& amendment = *order->amendment;
  if (units_missing(*order, amendment.lines).size() > amendment.rejections.size()) return decision;
  if (amendment.rejections.empty()) return decision.then(amended(*order, amendment));
  return decision.then(
      AmendmentRefused{order->id, amendment.rejections.front(), spare_holds(*order, order->lines)});
}

OrderDecision holds_added(const RecordHolds& record) {
  OrderDecision decision;
  for (const Hold& hold : record.holds) decision.then(OrderHoldAdded{record.order_id, hold});
  return decision;
}

PricedLine changed(PricedLine line, const LineChange& change) {
  const auto scaled = [&](Money amount) {
    return share_of(amount, change.quantity.count(), line.quantity.count());
  };
  line.discount = change.discount ? *change.discount : scaled(line.discount);
  line.tax = change.tax ? *change.tax : scaled(line.tax);
  line.quantity = change.quantity;
  return line;
}

std::optional<Refusal> why_not_changeable(const Order& order, Time now) {
  if (is_closed(order, now)) return Refusal::order_closed;
  if (!order.is_open()) return Refusal::order_already_shipped;
  return why_no_new_payment(order);
}

}  // namespace

OrderDecision decide_on(const Order& order, const RecordHolds& record, Time now) {
  if (order.has_ended()) return LateHoldReturned{order.id, record.holds};
  if (order.amendment) return advance_amendment(order, holds_added(record), now);
  if (order.status != OrderStatus::pending) return Refusal::superseded;
  if (units_in(order.holds) + units_in(record.holds) < units_in(order.lines)) {
    return holds_added(record);
  }
  std::vector<Hold> holds = order.holds;
  holds.append_range(record.holds);
  return OrderConfirmed{order.id, order.customer_id, order.currency, order.total, std::move(holds)};
}

OrderDecision decide_on(const Order& order, const RejectOrder& reject, Time now) {
  if (order.amendment) {
    return advance_amendment(order, OrderHoldRefused{order.id, {reject.reason, reject.sku}}, now);
  }
  if (order.status != OrderStatus::pending) return Refusal::superseded;
  return OrderRejected{order.id, order.customer_id, reject.reason, reject.sku, order.holds};
}

OrderDecision decide_on(const Order& order, const AmendOrder& amend, Time now) {
  if (const auto refusal = why_not_changeable(order, now)) return *refusal;
  AmendmentRequested request{order.id, order.lines,
                             amend.shipping_amount.value_or(order.shipping_amount)};
  try {
    for (const LineChange& change : amend.lines) {
      if (change.line_id < 1 || change.line_id > std::ssize(order.lines)) {
        return Refusal::unknown_line;
      }
      const std::size_t index = change.line_id - 1;
      if (change.quantity <= order.progress[index].cancelled) return Refusal::quantity_exceeded;
      request.lines[index] = changed(order.lines[index], change);
    }
    total_of(request.lines, request.shipping_amount);
  } catch (const InvalidValue&) {
    return Refusal::total_out_of_range;
  }
  request.wanted = units_missing(order, request.lines);
  return advance_amendment(order, std::move(request), now);
}

OrderDecision decide_on(const Order& order, const ChangeDetails&, Time now) {
  if (const auto refusal = why_not_changeable(order, now)) return *refusal;
  return OrderDetailsChanged{order.id, order.customer_id};
}

OrderDecision decide_on(const Order& order, const ExtendHold& extend, Time now) {
  if (is_closed(order, now)) return Refusal::order_closed;
  if (!order.deadline()) return Refusal::order_already_paid;
  return OrderHoldExtended{order.id, order.customer_id,
                           std::max(*order.expires_at, now + extend.hold)};
}

OrderDecision decide_on(const Order& order, const ExpireOrder&, Time now) {
  if (now < order.deadline().value_or(Time::max())) return Refusal::superseded;
  const std::optional<PaymentId> payment = open_payment_of(order);
  if (payment && !order.expiry_deferred_until) {
    return OrderExpiryDeferred{order.id, *payment, now + limits::provider_patience};
  }
  return OrderExpired{order.id, order.customer_id, order.holds, payment};
}

}  // namespace ordercast
