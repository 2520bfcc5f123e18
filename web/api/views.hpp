#pragma once

#include <nlohmann/json_fwd.hpp>

#include "domain/aggregates.hpp"

// Aggregates as the API shows them. Each snapshot must hold that kind of aggregate.
namespace ordercast {

nlohmann::json order_view(const Snapshot& snapshot);
nlohmann::json stock_view(const Snapshot& snapshot);
nlohmann::json payment_view(const Snapshot& snapshot);

}  // namespace ordercast
