#pragma once

#include "domain/tables/definition.hpp"

// The histories that ordercast keeps for ever, fed from the outbox.
namespace ordercast::tables {

constexpr std::string_view orders_by_customer = "order_history_by_customer";
constexpr std::string_view movements_by_sku = "stock_movements_by_sku";

std::vector<TableDefinition> built_in_histories();

}  // namespace ordercast::tables
