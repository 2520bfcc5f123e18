#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "domain/values/amounts.hpp"
#include "domain/values/id.hpp"
#include "domain/values/text.hpp"

namespace ordercast {

// Units of one SKU at one location that are set aside for an order.
struct Hold {
  Sku sku;
  Location location;
  Quantity quantity;
};

inline const Location default_location{"default"};

struct AdjustStock {
  Sku sku;
  Location location;
  std::int64_t delta;
  std::optional<Note> reason;
};

struct CountStock {
  Sku sku;
  Location location;
  Quantity on_hand;
  std::optional<Quantity> expected_on_hand;
  std::optional<Note> reason;
};

struct TransferStock {
  Sku sku;
  Location from;
  Location to;
  Quantity quantity;
  std::optional<Note> reason;
};

struct StockPolicy {
  // How many units may be reserved beyond those on hand.
  Quantity backorder_limit;
  std::optional<Quantity> low_stock_threshold;
};

struct ConfigureStock {
  Sku sku;
  StockPolicy policy;
  // These are drawn on first, in this order. The others follow as they were.
  std::vector<Location> location_priority;
};

struct ReserveStock {
  Sku sku;
  OrderId order_id;
  Quantity quantity;
};

struct ReleaseStock {
  Sku sku;
  OrderId order_id;
  std::vector<Hold> holds;
};

struct ShipStock {
  Sku sku;
  OrderId order_id;
  std::vector<Hold> holds;
};

struct ReturnStock {
  Sku sku;
  OrderId order_id;
  Quantity quantity;
  // Without one, the location that is drawn on first.
  std::optional<Location> location;
};

using InventoryCommand = std::variant<AdjustStock, CountStock, TransferStock, ConfigureStock,
                                      ReserveStock, ReleaseStock, ShipStock, ReturnStock>;

}  // namespace ordercast
