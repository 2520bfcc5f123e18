#pragma once

#include "domain/aggregates.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/outbox/stored_event.hpp"

// States and events as they are stored, and what differs between two states.
namespace ordercast {

// Null if it does not exist.
Json state_view(const Snapshot& snapshot);
Json changes_view(const Json& before, const Json& after);
// The text itself if it is not JSON.
Json payload_view(const StoredEvent& event);

}  // namespace ordercast
