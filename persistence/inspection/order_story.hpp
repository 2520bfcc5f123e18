#pragma once

#include <vector>

#include "persistence/database/database.hpp"
#include "persistence/journal/batch.hpp"

namespace ordercast {

// All that the core has recorded about one order.
struct OrderStory {
  // Of the order, its payments and notifications, and what they did to stock. Oldest first.
  SharedEvents events;
  // Reactions to those events, and the order's deadline.
  std::vector<ParkedReaction> parked;

  std::vector<Position> positions() const;
};

OrderStory read_order_story(Database& database, const OrderId& order);

}  // namespace ordercast
