#include "domain/inventory/inventory_item.hpp"

#include <algorithm>

namespace ordercast {
namespace {

using StockDecision = Decision<InventoryEvent>;

StockLevel level_at(const InventoryItem* item, const Location& location) {
  if (item == nullptr) return {location};
  const auto level = std::ranges::find(item->locations, location, &StockLevel::location);
  return level == item->locations.end() ? StockLevel{location} : *level;
}

StockDecision decide_on(const InventoryItem* item, const AdjustStock& adjust) {
  const StockLevel level = level_at(item, adjust.location);
  const std::int64_t room = Quantity::most - (item != nullptr ? item->on_hand().count() : 0);
  if (adjust.delta < -level.on_hand.count() || adjust.delta > room) {
    return Refusal::on_hand_out_of_range;
  }
  if (item != nullptr && item->locations.size() >= limits::locations_per_sku &&
      std::ranges::count(item->locations, adjust.location, &StockLevel::location) == 0) {
    return Refusal::too_many_locations;
  }
  return StockAdjusted{.sku = adjust.sku,
                       .location = adjust.location,
                       .delta = adjust.delta,
                       .reason = adjust.reason,
                       .on_hand = Quantity(level.on_hand.count() + adjust.delta),
                       .reserved = level.reserved};
}

StockDecision decide_on(const InventoryItem* item, const CountStock& count) {
  const Quantity before = level_at(item, count.location).on_hand;
  if (count.expected_on_hand.value_or(before) != before) return Refusal::on_hand_changed;
  return decide_on(item, AdjustStock{count.sku, count.location,
                                     count.on_hand.count() - before.count(), count.reason});
}

StockDecision decide_on(const InventoryItem* item, const ReserveStock& reserve) {
  if (item == nullptr) {
    return ReservationRefused{reserve.sku, reserve.order_id, Refusal::unknown_sku};
  }
  if (reserve.quantity > item->available()) {
    StockDecision refusal =
        ReservationRefused{reserve.sku, reserve.order_id, Refusal::out_of_stock};
    refusal.standing = Standing::unless_provisional_undone;
    return refusal;
  }
  StockDecision decision;
  decision.standing = Standing::provisional;
  Quantity wanted = reserve.quantity;
  for (const StockLevel& level : item->locations) {
    const Quantity taken = std::min(wanted, level.available());
    if (taken.is_zero()) continue;
    decision.events.emplace_back(StockReserved{reserve.sku, level.location, reserve.order_id, taken,
                                               level.on_hand, level.reserved + taken});
    wanted -= taken;
  }
  return decision;
}

// Releasing or shipping more than is reserved is a bug, not a refusal: the subtraction throws.
StockDecision decide_on(const InventoryItem* item, const ReleaseStock& release) {
  StockDecision decision;
  for (const Hold& hold : release.holds) {
    const StockLevel level = level_at(item, hold.location);
    decision.events.emplace_back(StockReleased{release.sku, hold.location, release.order_id,
                                               hold.quantity, level.on_hand,
                                               level.reserved - hold.quantity});
  }
  return decision;
}

StockDecision decide_on(const InventoryItem* item, const ShipStock& ship) {
  StockDecision decision;
  for (const Hold& hold : ship.holds) {
    const StockLevel level = level_at(item, hold.location);
    decision.events.emplace_back(StockShipped{.sku = ship.sku,
                                              .location = hold.location,
                                              .order_id = ship.order_id,
                                              .quantity = hold.quantity,
                                              .uncounted = hold.quantity.beyond(level.on_hand),
                                              .on_hand = level.on_hand.beyond(hold.quantity),
                                              .reserved = level.reserved - hold.quantity});
  }
  return decision;
}

Quantity sum_of(const std::vector<StockLevel>& levels, Quantity StockLevel::* field) {
  Quantity sum;
  for (const StockLevel& level : levels) sum += level.*field;
  return sum;
}

}  // namespace

Quantity InventoryItem::on_hand() const {
  return sum_of(locations, &StockLevel::on_hand);
}

Quantity InventoryItem::reserved() const {
  return sum_of(locations, &StockLevel::reserved);
}

StockDecision InventoryItem::decide(const InventoryItem* item, const Command& command, Time) {
  return std::visit([&](const auto& each) { return decide_on(item, each); }, command);
}

void InventoryItem::evolve(std::optional<InventoryItem>& item, const Event& event, Time) {
  const auto move_stock = [&](const auto& movement) {
    if (!item) item = InventoryItem{movement.sku};
    const StockLevel after{movement.location, movement.on_hand, movement.reserved};
    const auto level = std::ranges::find(item->locations, after.location, &StockLevel::location);
    if (level == item->locations.end()) {
      item->locations.push_back(after);
    } else {
      *level = after;
    }
  };
  std::visit(Match{[](const ReservationRefused&) {}, move_stock}, event);
}

}  // namespace ordercast
