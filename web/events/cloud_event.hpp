#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// The integration event for a published outbox row, as CloudEvents 1.0 JSON.
// Throws if the row is damaged.
nlohmann::json cloud_event(const StoredEvent& event, std::string_view source);

// The same, but a damaged row becomes an event with `"damaged": true` and no data. A list must
// neither hide such an event nor stop at it.
nlohmann::json listed_event(const StoredEvent& event, std::string_view source);

}  // namespace ordercast
