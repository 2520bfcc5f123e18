#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/decision.hpp"
#include "domain/inventory/commands.hpp"
#include "domain/inventory/events.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

struct StockLevel {
  Location location;
  Quantity on_hand;
  Quantity reserved;
  // Units that were shipped without being on hand, and whose arrival is yet to be recorded.
  std::optional<Quantity> shipped_ahead;

  Quantity available() const { return on_hand.beyond(reserved); }
};

// The stock of one SKU. Its first adjustment creates it. An order reserves units, and later
// either ships or releases them. The item keeps only the sums and each order remembers its own
// holds, so the state stays small however many orders want the SKU.
//
// An adjustment is a fact about the shelf, so it may leave fewer units than are reserved. That
// shortfall stays visible, and nothing more is reserved until it is made good. A backorder limit
// allows that many units to be reserved on purpose before they arrive.
//
// A shipment is a fact too. Units that it takes beyond those on hand are remembered, or the record
// of their arrival would put them on sale a second time.
struct InventoryItem {
  using Command = InventoryCommand;
  using Event = InventoryEvent;
  static constexpr std::string_view kind = "inventory";

  Sku sku;
  // In the order in which they are drawn on.
  std::vector<StockLevel> locations;
  std::optional<StockPolicy> policy;

  Quantity on_hand() const;
  Quantity reserved() const;
  Quantity available() const { return on_hand().beyond(reserved()); }
  Quantity shipped_ahead() const;
  Quantity backorder_limit() const { return policy ? policy->backorder_limit : Quantity(); }
  Quantity backorder_room() const { return backorder_limit().beyond(shipped_ahead()); }
  Quantity shortfall() const { return reserved().beyond(on_hand()).beyond(backorder_room()); }
  Quantity backordered() const { return reserved().beyond(on_hand()) - shortfall(); }
  // True too if one location lacks held units while another has some to spare.
  bool is_short() const;
  bool is_low() const { return policy && available() <= policy->low_stock_threshold; }

  static Decision<Event> decide(const InventoryItem* item, const Command& command, Time now);
  static void evolve(std::optional<InventoryItem>& item, const Event& event, Time at);

  static std::string id_in(const auto& message) { return message.sku.text(); }
  static std::string ordering_key_in(const auto& event) { return event.sku.text(); }
};

}  // namespace ordercast
