#pragma once

#include <vector>

#include "domain/notification/templates.hpp"
#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

// The words of notifications. They can name the customer, so they are kept out of the outbox.
namespace ordercast {

struct RenderedMessage {
  OrderId order_id;
  EventId notification_id;
  Message message;
};

// Keeps the first rendering of each, and skips orders whose contact details have been erased.
void store_messages(Database& database, const std::vector<RenderedMessage>& messages);

// The events, with `contact`, `subject` and `text` added to each notification.requested.
// It asks the database only if there is one.
SharedEvents with_messages(Database& database, SharedEvents events);

}  // namespace ordercast
