#pragma once

#include <algorithm>

#include "persistence/tables/wide_tables.hpp"

namespace ordercast::tables {

// Follows a query through its pages until `visit` returns false. The pages start at the query's
// limit and grow.
void each_row(WideTables& tables, Database& database, const Table& table, Query query,
              const std::predicate<const FoundRow&> auto& visit) {
  for (;; query.limit = std::min(query.limit * 8, limits::page_items)) {
    const RowPage page = tables.query(database, table, query);
    if (!std::ranges::all_of(page.rows, visit) || !page.next_cursor) return;
    query.cursor = *page.next_cursor;
  }
}

}  // namespace ordercast::tables
