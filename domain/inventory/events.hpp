#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "domain/inventory/commands.hpp"
#include "domain/refusal.hpp"

namespace ordercast {

// In every movement, `on_hand`, `reserved` and `shipped_ahead` are the location's levels after it.
// Its `uncounted` units left before they were recorded as there, so they never show in `on_hand`.

struct StockAdjusted {
  Sku sku;
  Location location;
  std::int64_t delta;
  std::optional<Note> reason;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
  std::optional<Quantity> uncounted;
};

struct StockReserved {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
};

struct StockReleased {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
};

struct StockShipped {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity uncounted;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
};

struct StockReturned {
  Sku sku;
  Location location;
  OrderId order_id;
  Quantity quantity;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
};

// One end of a transfer.
struct StockTransferred {
  Sku sku;
  Location location;
  Location other_location;
  std::int64_t delta;
  std::optional<Note> reason;
  Quantity on_hand;
  Quantity reserved;
  std::optional<Quantity> shipped_ahead;
  std::optional<Quantity> uncounted;
};

struct StockConfigured {
  Sku sku;
  StockPolicy policy;
  // All of them, in the order in which they are drawn on.
  std::vector<Location> locations;
};

struct StockRanLow {
  Sku sku;
  Quantity available;
  Quantity threshold;
};

struct ReservationRefused {
  Sku sku;
  OrderId order_id;
  Refusal reason;
};

using InventoryEvent =
    std::variant<StockAdjusted, StockReserved, StockReleased, StockShipped, StockReturned,
                 StockTransferred, StockConfigured, StockRanLow, ReservationRefused>;

}  // namespace ordercast
