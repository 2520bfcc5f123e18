#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "domain/inventory/commands.hpp"

// Counting over anything that has a `sku` and a `quantity`, such as lines and holds.
namespace ordercast {

using UnitsBySku = std::map<Sku, Quantity>;

Quantity units_in(const auto& items) {
  Quantity units;
  for (const auto& item : items) units += item.quantity;
  return units;
}

UnitsBySku units_by_sku(const auto& items) {
  UnitsBySku units;
  for (const auto& item : items) units[item.sku] += item.quantity;
  return units;
}

// The parts of the holds that make up `wanted`, taking each hold in turn.
inline std::vector<Hold> draw_on(const std::vector<Hold>& holds, UnitsBySku wanted) {
  std::vector<Hold> drawn;
  for (const Hold& hold : holds) {
    Quantity& missing = wanted[hold.sku];
    const Quantity part = std::min(missing, hold.quantity);
    if (!part.is_zero()) drawn.push_back({hold.sku, hold.location, part});
    missing -= part;
  }
  return drawn;
}

// The same from the last hold, so that an order keeps its units at the preferred locations.
inline std::vector<Hold> give_up(std::vector<Hold> holds, UnitsBySku unwanted) {
  std::ranges::reverse(holds);
  std::vector<Hold> given_up = draw_on(holds, std::move(unwanted));
  std::ranges::reverse(given_up);
  return given_up;
}

}  // namespace ordercast
