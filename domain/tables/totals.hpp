#pragma once

#include <map>

#include "domain/tables/query.hpp"

// Totals are folded from the rows and never kept as counters. A fact that arrives twice is still
// one row, so no retry, replay, delete or expiry can make them drift.
namespace ordercast::tables {

struct ColumnTotal {
  std::int64_t count = 0;
  // Of a bigint column. No number of rows that is read at once can overflow it.
  __extension__ __int128 whole_sum = 0;
  // Of a double column.
  long double real_sum = 0;
  Value min;
  Value max;
};

struct BucketTotals {
  // None in a table without buckets.
  std::optional<Time> bucket;
  std::int64_t rows = 0;
  // By column and qualifier.
  std::map<std::pair<std::size_t, std::string>, ColumnTotal> columns;

  // Counts a row of live cells, and the newest value of its selected numeric ones. Returns how many
  // totals that started.
  std::size_t add(const Schema& schema, const StoredRow& row, const Selection& selection);
};

struct TotalsPage {
  std::vector<BucketTotals> buckets;
  std::optional<std::string> next_cursor;
};

bool is_numeric(ValueType type);

}  // namespace ordercast::tables
