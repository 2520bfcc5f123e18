#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

// Removing old events. First the horizon moves past those that every reader is done with; then the
// events behind it are deleted, unless an order or a failed delivery still needs them.
namespace ordercast {

struct Horizon {
  Position position = 0;
  // Of the newest event up to there; none while nothing has been removed.
  std::optional<Time> time;
};

// Thrown at a read that would silently lack events. The text is for users.
struct EventsRemoved : std::runtime_error {
  explicit EventsRemoved(const Horizon& horizon);
};

Horizon retention_horizon(Database& database);
// The same, and it stays there until the transaction ends.
Horizon hold_retention_horizon(Database& database);
// Throws EventsRemoved unless every event past `after` is still there.
void require_events_after(Database& database, Position after);
// The same for every event from `time` on, and they stay until the transaction ends.
void hold_events_since(Database& database, Time time);
// Whether an order that exists has lost its first events.
bool has_lost_events(Database& database, const std::string& order_id);

// Each does a bounded amount of work. This one returns false when it can go no further.
bool advance_horizon(Database& database, Time older_than);
// Starts from 0, and returns where to go on, or none at the horizon.
std::optional<Position> delete_unneeded_events(Database& database, Position after);

}  // namespace ordercast
