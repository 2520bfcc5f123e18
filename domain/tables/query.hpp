#pragma once

#include <set>

#include "domain/tables/row_builder.hpp"

namespace ordercast::tables {

struct Query {
  // The whole partition key, and optionally the first few clustering columns.
  ColumnValues key;
  // On the first clustering column that `key` leaves open. `from` is the lower value and
  // inclusive, `to` the higher and exclusive, whatever the order. Null leaves the end open.
  Value from;
  Value to;
  // Against the declared order.
  bool reverse = false;
  // Columns, families and qualifiers ("metric.rpm") to return beside the key; empty for all.
  std::vector<std::string> columns;
  int versions = 1;
  std::size_t limit = limits::default_page_items;
  // The `next_cursor` of the page before.
  std::string cursor;
};

// One end of a range of clustering keys: every key that starts with `prefix` is in, or out.
struct Bound {
  std::string prefix;
  bool inclusive = true;
};

// A contiguous run of clustering keys, in the declared order.
struct Slice {
  Bound low;
  Bound high;
  // Read from `high` to `low`.
  bool reverse = false;

  // Moves the end at which reading starts, unless that would widen the slice.
  void start_at(Bound start);
};

// A slice as the half-open range of the byte strings that consist of `lead` and a clustering key.
// `lead` must not be all 0xff.
std::pair<std::string, std::string> byte_range(const std::string& lead, const Slice& slice);

// Where a query's rows are.
struct QueryPath {
  std::string partition_key;
  Slice slice;
};

// Throws InvalidInput for a query that would scan, naming the key column that it lacks.
QueryPath path_of(const Schema& schema, const Query& query);
// The column that `from` and `to` apply to. Throws InvalidValue if the key leaves none open.
const KeyColumn& range_column(const Schema& schema, const ColumnValues& key);

// A cursor resumes at a key, so rows that are written meanwhile shift nothing.
std::string cursor_at(const QueryPath& path, const Bound& start);

class Selection {
 public:
  // Throws InvalidInput.
  Selection(const Schema& schema, const std::vector<std::string>& names);

  bool includes(const Cell& cell) const;

 private:
  // An empty qualifier stands for all of a column.
  std::set<std::pair<int, std::string>> chosen_;
};

struct Field {
  std::size_t column = 0;
  std::string qualifier;
  Value value;
  Time written;
  Time expires = never;
};

struct FoundRow {
  // In the order of Schema::key.
  std::vector<Value> key;
  // By column and qualifier, newest version first.
  std::vector<Field> fields;

  // The newest value of a column or qualifier; null if it is unset.
  Value value(const Schema& schema, std::string_view name) const;
};

// Both take live cells only.
std::vector<Field> fields_of(const Schema& schema, const Cells& live, const Selection& selection,
                             int versions);
FoundRow present(const Schema& schema, const StoredRow& row, const Selection& selection,
                 int versions);

struct RowPage {
  std::vector<FoundRow> rows;
  std::optional<std::string> next_cursor;
};

}  // namespace ordercast::tables
