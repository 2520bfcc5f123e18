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

bool has_room_for(const InventoryItem* item, const Location& location) {
  return item == nullptr || item->locations.size() < limits::locations_per_sku ||
         std::ranges::contains(item->locations, location, &StockLevel::location);
}

std::optional<Quantity> unless_zero(Quantity units) {
  return units.is_zero() ? std::nullopt : std::optional(units);
}

Quantity capped_sum(Quantity units, std::optional<Quantity> more) {
  return Quantity(std::min(units.count() + more.value_or(Quantity()).count(), Quantity::most));
}

// Units that arrive first make up for those that were shipped ahead of them.
template <class Movement>
Movement with_levels_after(const StockLevel& before, Movement movement) {
  const Quantity ahead = before.shipped_ahead.value_or(Quantity());
  const Quantity gone(std::clamp<std::int64_t>(movement.delta, 0, ahead.count()));
  movement.on_hand = Quantity(before.on_hand.count() + movement.delta - gone.count());
  movement.reserved = before.reserved;
  movement.shipped_ahead = unless_zero(ahead - gone);
  movement.uncounted = unless_zero(gone);
  return movement;
}

StockDecision adjust_level(const InventoryItem* item, const StockLevel& level,
                           const AdjustStock& adjust) {
  const std::int64_t room = Quantity::most - (item != nullptr ? item->on_hand().count() : 0);
  if (adjust.delta < -level.on_hand.count() || adjust.delta > room) {
    return Refusal::on_hand_out_of_range;
  }
  if (!has_room_for(item, adjust.location)) return Refusal::too_many_locations;
  return with_levels_after(level,
                           StockAdjusted{adjust.sku, adjust.location, adjust.delta, adjust.reason});
}

StockDecision decide_on(const InventoryItem* item, const AdjustStock& adjust) {
  return adjust_level(item, level_at(item, adjust.location), adjust);
}

// A count finds what is on the shelf after all that has left it.
StockDecision decide_on(const InventoryItem* item, const CountStock& count) {
  StockLevel level = level_at(item, count.location);
  if (count.expected_on_hand.value_or(level.on_hand) != level.on_hand) {
    return Refusal::on_hand_changed;
  }
  level.shipped_ahead.reset();
  return adjust_level(
      item, level,
      {count.sku, count.location, count.on_hand.count() - level.on_hand.count(), count.reason});
}

StockDecision decide_on(const InventoryItem* item, const TransferStock& transfer) {
  if (item == nullptr) return Refusal::unknown_sku;
  const StockLevel from = level_at(item, transfer.from);
  const StockLevel to = level_at(item, transfer.to);
  if (transfer.from == transfer.to) return Refusal::superseded;
  if (transfer.quantity > from.available()) return Refusal::too_few_to_transfer;
  if (!has_room_for(item, transfer.to)) return Refusal::too_many_locations;
  const auto end = [&](const StockLevel& here, const StockLevel& there, std::int64_t delta) {
    return with_levels_after(here, StockTransferred{transfer.sku, here.location, there.location,
                                                    delta, transfer.reason});
  };
  return StockDecision(end(from, to, -transfer.quantity.count()))
      .then(end(to, from, transfer.quantity.count()));
}

StockDecision decide_on(const InventoryItem* item, const ConfigureStock& configure) {
  if (item == nullptr) return Refusal::unknown_sku;
  std::vector<Location> ranked;
  const auto rank = [&](const Location& location) {
    if (!std::ranges::contains(ranked, location)) ranked.push_back(location);
  };
  std::ranges::for_each(configure.location_priority, rank);
  std::ranges::for_each(item->locations, rank, &StockLevel::location);
  if (ranked.size() > limits::locations_per_sku) return Refusal::too_many_locations;
  return StockConfigured{configure.sku, configure.policy, std::move(ranked)};
}

StockDecision decide_on(const InventoryItem* item, const ReserveStock& reserve) {
  if (item == nullptr) {
    return ReservationRefused{reserve.sku, reserve.order_id, Refusal::unknown_sku};
  }
  const Quantity sellable = capped_sum(item->on_hand(), item->backorder_room());
  if (item->reserved().count() + reserve.quantity.count() > sellable.count()) {
    StockDecision refusal =
        ReservationRefused{reserve.sku, reserve.order_id, Refusal::out_of_stock};
    refusal.standing = Standing::unless_provisional_undone;
    return refusal;
  }
  StockDecision decision;
  decision.standing = Standing::provisional;
  // Backordered units are awaited at the first location.
  Quantity backordered = reserve.quantity.beyond(item->available());
  Quantity wanted = reserve.quantity - backordered;
  for (const StockLevel& level : item->locations) {
    const Quantity on_shelf = std::min(wanted, level.available());
    const Quantity taken = on_shelf + std::exchange(backordered, Quantity());
    if (taken.is_zero()) continue;
    decision.events.emplace_back(StockReserved{reserve.sku, level.location, reserve.order_id, taken,
                                               level.on_hand, level.reserved + taken,
                                               level.shipped_ahead});
    wanted -= on_shelf;
  }
  return decision;
}

// Releasing or shipping more than is reserved is a bug, not a refusal: the subtraction throws.
StockDecision decide_on(const InventoryItem* item, const ReleaseStock& release) {
  StockDecision decision;
  for (const Hold& hold : release.holds) {
    const StockLevel level = level_at(item, hold.location);
    decision.events.emplace_back(
        StockReleased{release.sku, hold.location, release.order_id, hold.quantity, level.on_hand,
                      level.reserved - hold.quantity, level.shipped_ahead});
  }
  return decision;
}

StockDecision decide_on(const InventoryItem* item, const ShipStock& ship) {
  StockDecision decision;
  for (const Hold& hold : ship.holds) {
    const StockLevel level = level_at(item, hold.location);
    const Quantity uncounted = hold.quantity.beyond(level.on_hand);
    decision.events.emplace_back(
        StockShipped{.sku = ship.sku,
                     .location = hold.location,
                     .order_id = ship.order_id,
                     .quantity = hold.quantity,
                     .uncounted = uncounted,
                     .on_hand = level.on_hand.beyond(hold.quantity),
                     .reserved = level.reserved - hold.quantity,
                     .shipped_ahead = unless_zero(capped_sum(uncounted, level.shipped_ahead))});
  }
  return decision;
}

// The units are back whatever the limits say, so this is never refused.
StockDecision decide_on(const InventoryItem* item, const ReturnStock& back) {
  if (item == nullptr) return Refusal::unknown_sku;
  const StockLevel level = back.location && has_room_for(item, *back.location)
                               ? level_at(item, *back.location)
                               : item->locations.front();
  return StockReturned{back.sku,
                       level.location,
                       back.order_id,
                       back.quantity,
                       level.on_hand + back.quantity,
                       level.reserved,
                       level.shipped_ahead};
}

// Says so once, on the way down.
void warn_if_low(const InventoryItem& before, StockDecision& decision, Time now) {
  std::optional<InventoryItem> after = before;
  for (const InventoryEvent& event : decision.events) InventoryItem::evolve(after, event, now);
  if (before.is_low() || !after->is_low()) return;
  decision.then(StockRanLow{after->sku, after->available(), *after->policy->low_stock_threshold});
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

Quantity InventoryItem::shipped_ahead() const {
  Quantity sum;
  for (const StockLevel& level : locations) sum = capped_sum(sum, level.shipped_ahead);
  return sum;
}

bool InventoryItem::is_short() const {
  const auto lacks = [](const StockLevel& level) { return level.reserved > level.on_hand; };
  const auto spares = [](const StockLevel& level) { return level.reserved < level.on_hand; };
  return !shortfall().is_zero() ||
         (std::ranges::any_of(locations, lacks) && std::ranges::any_of(locations, spares));
}

StockDecision InventoryItem::decide(const InventoryItem* item, const Command& command, Time now) {
  auto decision = std::visit([&](const auto& each) { return decide_on(item, each); }, command);
  if (item != nullptr && (item->policy || std::holds_alternative<ConfigureStock>(command))) {
    warn_if_low(*item, decision, now);
  }
  return decision;
}

void InventoryItem::evolve(std::optional<InventoryItem>& item, const Event& event, Time) {
  const auto move_stock = [&](const auto& movement) {
    if (!item) item = InventoryItem{movement.sku};
    const StockLevel after{movement.location, movement.on_hand, movement.reserved,
                           movement.shipped_ahead};
    const auto level = std::ranges::find(item->locations, after.location, &StockLevel::location);
    if (level == item->locations.end()) {
      item->locations.push_back(after);
    } else {
      *level = after;
    }
  };
  const auto configure = [&](const StockConfigured& configured) {
    InventoryItem next{configured.sku, {}, configured.policy};
    for (const Location& location : configured.locations) {
      next.locations.push_back(level_at(&*item, location));
    }
    item = std::move(next);
  };
  std::visit(
      Match{[](const ReservationRefused&) {}, [](const StockRanLow&) {}, configure, move_stock},
      event);
}

}  // namespace ordercast
