#include "domain/order/rules.hpp"

namespace ordercast {
namespace {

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

}  // namespace

OrderDecision Order::decide(const Order* order, const Command& command, Time now) {
  const auto first = [&](const PlaceOrder& each) {
    return order == nullptr ? place(each, now) : Refusal::superseded;
  };
  const auto later = [&](const auto& each) {
    return order == nullptr ? Refusal::not_found : decide_on(*order, each, now);
  };
  return std::visit(Match{first, later}, command);
}

// An order that hears from all its SKUs at once is confirmed in one event.
bool Order::combine(Command& first, const Command& second) {
  auto* gathered = std::get_if<RecordHolds>(&first);
  const auto* more = std::get_if<RecordHolds>(&second);
  if (gathered == nullptr || more == nullptr) return false;
  gathered->holds.append_range(more->holds);
  return true;
}

}  // namespace ordercast
