#pragma once

#include <string>
#include <string_view>

#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// The integration event for a published outbox row, as CloudEvents 1.0 JSON.
// Throws if the row is damaged.
std::string cloud_event(const StoredEvent& event, std::string_view source);

// The same, but a damaged row becomes an event with `"damaged": true` and no data. A list must
// neither hide such an event nor stop at it.
std::string listed_event(const StoredEvent& event, std::string_view source);

}  // namespace ordercast
