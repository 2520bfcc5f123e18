#pragma once

#include <span>
#include <vector>

#include "persistence/database/database.hpp"
#include "web/spreadsheets/stock_file.hpp"

namespace ordercast {

struct ImportPlan {
  // The rows that differ from the stock.
  std::vector<CountStock> counts;
  std::size_t new_skus = 0;
  // Rows that put a SKU which exists at a location where it was not.
  std::size_t new_locations = 0;
};

// Tries the rows on copies of their SKUs, so that the rules which refuse one are the real ones.
// Throws a Problem that names the rows at fault.
ImportPlan plan_import(Database& database, std::span<const StockRow> rows);

}  // namespace ordercast
