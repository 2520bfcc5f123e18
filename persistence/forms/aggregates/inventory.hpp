#pragma once

#include <boost/describe.hpp>

#include "domain/inventory/inventory_item.hpp"
#include "persistence/forms/event_type.hpp"

namespace ordercast {

// clang-format off
BOOST_DESCRIBE_STRUCT(Hold, (), (sku, location, quantity))
BOOST_DESCRIBE_STRUCT(StockLevel, (), (location, on_hand, reserved, shipped_ahead))
BOOST_DESCRIBE_STRUCT(StockPolicy, (), (backorder_limit, low_stock_threshold))
BOOST_DESCRIBE_STRUCT(InventoryItem, (), (sku, locations, policy))
BOOST_DESCRIBE_STRUCT(StockAdjusted, (),
    (sku, location, delta, reason, on_hand, reserved, shipped_ahead, uncounted))
BOOST_DESCRIBE_STRUCT(StockReserved, (),
    (sku, location, order_id, quantity, on_hand, reserved, shipped_ahead))
BOOST_DESCRIBE_STRUCT(StockReleased, (),
    (sku, location, order_id, quantity, on_hand, reserved, shipped_ahead))
BOOST_DESCRIBE_STRUCT(StockShipped, (),
    (sku, location, order_id, quantity, uncounted, on_hand, reserved, shipped_ahead))
BOOST_DESCRIBE_STRUCT(StockReturned, (),
    (sku, location, order_id, quantity, on_hand, reserved, shipped_ahead))
BOOST_DESCRIBE_STRUCT(StockTransferred, (),
    (sku, location, other_location, delta, reason, on_hand, reserved, shipped_ahead, uncounted))
BOOST_DESCRIBE_STRUCT(StockConfigured, (), (sku, policy, locations))
BOOST_DESCRIBE_STRUCT(StockRanLow, (), (sku, available, threshold))
BOOST_DESCRIBE_STRUCT(ReservationRefused, (), (sku, order_id, reason))

template <> inline constexpr EventType event_type<StockAdjusted>{"stock.adjusted", Audience::published};
template <> inline constexpr EventType event_type<StockRanLow>{"stock.low", Audience::published};
template <> inline constexpr EventType event_type<StockReserved>{"stock.reserved"};
template <> inline constexpr EventType event_type<StockReleased>{"stock.released"};
template <> inline constexpr EventType event_type<StockShipped>{"stock.shipped"};
template <> inline constexpr EventType event_type<StockReturned>{"stock.returned"};
template <> inline constexpr EventType event_type<StockTransferred>{"stock.transferred"};
template <> inline constexpr EventType event_type<StockConfigured>{"stock.configured"};
template <> inline constexpr EventType event_type<ReservationRefused>{"stock.reservation_refused"};
// clang-format on

}  // namespace ordercast
