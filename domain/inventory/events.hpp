#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "domain/refusal.hpp"
#include "domain/values/amounts.hpp"
#include "domain/values/id.hpp"
#include "domain/values/text.hpp"

namespace ordercast {

// In every movement, `on_hand` and `reserved` are the location's levels after it.

struct StockAdjusted {
  Sku sku;
  Location location;
  std::int64_t delta;
  std::optional<Note> reason;
  Quantity on_hand;
  Quantity reserved;
};

struct StockReserved {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity on_hand;
  Quantity reserved;
};

struct StockReleased {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity on_hand;
  Quantity reserved;
};

struct StockShipped {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  // Units that left although the last count had not found them.
  Quantity uncounted;
  Quantity on_hand;
  Quantity reserved;
};

struct ReservationRefused {
  Sku sku;
  OrderId order_id;
  Refusal reason;
};

using InventoryEvent =
    std::variant<StockAdjusted, StockReserved, StockReleased, StockShipped, ReservationRefused>;

}  // namespace ordercast
