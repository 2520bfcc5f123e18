#pragma once

#include <string>

#include "persistence/journal/batch.hpp"

// Aggregates as the JSON that the API shows. Each snapshot must hold that kind of aggregate.
namespace ordercast {

std::string order_view(const Snapshot& snapshot, const OrderDetails* details = nullptr);
std::string stock_view(const Snapshot& snapshot);
std::string payment_view(const Snapshot& snapshot);

}  // namespace ordercast
