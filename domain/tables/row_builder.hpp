#pragma once

#include <utility>

#include "domain/tables/cells.hpp"

namespace ordercast::tables {

// When a write counts as made, and when its cells end.
struct Stamp {
  Time written;
  Time expires = never;
  // The start of the grace period of its deletes.
  Time received;
};

// A life is counted from the write time, so a replay does not lengthen it. Without `ttl` the
// table's applies. Throws InvalidValue for a life that a store could not keep.
Stamp stamp_for(const Schema& schema, Time written, Time now,
                std::optional<std::chrono::seconds> ttl = std::nullopt);

// Checks values and gathers them into changes of rows, one after another. What it refuses is an
// InvalidInput that points at the column; it is not to be used after that.
class RowBuilder {
 public:
  RowBuilder(const Schema& schema, const Stamp& stamp);

  // A null deletes the cell, or all of a family.
  void set(std::size_t column, Value value);
  void set(std::size_t family, std::string qualifier, Value value);

  StoredRow take_upsert();
  StoredRow take_delete();

 private:
  void add_cell(int column, std::string qualifier, Value value);
  StoredRow take_row();

  const Schema& schema_;
  Stamp stamp_;
  std::vector<std::optional<std::string>> key_;
  Cells cells_;
};

using ColumnValues = std::vector<std::pair<std::string, Value>>;

// A qualifier is named after its family and a dot, as in "metric.rpm".
std::pair<std::string_view, std::string_view> split_qualifier(std::string_view name);

StoredRow upsert_of(const Schema& schema, const Stamp& stamp, ColumnValues values);
StoredRow delete_of(const Schema& schema, const Stamp& stamp, ColumnValues key);

}  // namespace ordercast::tables
