#include "persistence/tables/reads.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "persistence/tables/row_scan.hpp"

namespace ordercast::tables {
namespace {

Selection selection_of(const Schema& schema, const Query& query) {
  if (query.limit < 1 || query.limit > limits::page_items) {
    throw InvalidInput("/limit", fmt::format("must be from 1 to {}", limits::page_items));
  }
  if (query.versions < 1 || query.versions > limits::cell_versions) {
    throw InvalidInput("/versions", fmt::format("must be from 1 to {}", limits::cell_versions));
  }
  return within("columns", [&] { return Selection(schema, query.columns); });
}

std::optional<std::string> cursor_if_paused(const QueryPath& path, const RowScan& scan) {
  return scan.paused_at() ? std::optional(cursor_at(path, *scan.paused_at())) : std::nullopt;
}

std::optional<BucketWidth> width_of_totals(const Schema& schema, std::optional<BucketWidth> asked) {
  const std::optional<Bucketing>& bucket = schema.definition().bucket;
  if (!asked) return bucket ? std::optional(bucket->width) : std::nullopt;
  if (schema.clustering().empty() || schema.clustering()[0].type != ValueType::timestamp) {
    throw InvalidInput("/width", "needs a table whose first clustering column is a timestamp");
  }
  if (bucket && *asked != bucket->width && *asked > std::min(bucket->width, BucketWidth::day)) {
    throw InvalidInput(
        "/width", fmt::format("must divide the table's buckets of one {}", name_of(bucket->width)));
  }
  return asked;
}

void require_numeric(const Schema& schema, const std::vector<std::string>& columns) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::size_t column = schema.column_named(split_qualifier(columns[i]).first);
    if (!is_numeric(schema.column(column).type) || schema.place_in_key(column)) {
      throw InvalidInput("/columns" + pointer_step(i), "must hold numbers and not be in the key");
    }
  }
}

}  // namespace

RowPage read_rows(TableStore& store, const Schema& schema, const Query& query, Time now) {
  const QueryPath path = path_of(schema, query);
  const Selection selection = selection_of(schema, query);
  // One row more shows whether there is another page, and one more again spares its refill.
  RowScan scan(store, schema, path, query.limit + 2);
  RowPage page;
  std::size_t bytes = 0;
  std::size_t dead_rows = 0;
  Bound past_last_row{.inclusive = false};
  while (std::optional<StoredRow> row = scan.next()) {
    row->cells = live_cells(std::move(row->cells), now);
    const bool is_full = page.rows.size() == query.limit || bytes >= limits::table_page_bytes;
    if (row->cells.empty() ? ++dead_rows > limits::dead_rows_per_page : is_full) {
      page.next_cursor = cursor_at(path, past_last_row);
      return page;
    }
    if (!row->cells.empty()) {
      bytes += size_in_bytes(*row);
      page.rows.push_back(present(schema, *row, selection, query.versions));
    }
    past_last_row.prefix = std::move(row->clustering);
  }
  page.next_cursor = cursor_if_paused(path, scan);
  return page;
}

TotalsPage read_totals(TableStore& store, const Schema& schema, const Query& query,
                       std::optional<BucketWidth> width, Time now) {
  const QueryPath path = path_of(schema, query);
  const Selection selection = selection_of(schema, query);
  require_numeric(schema, query.columns);
  width = width_of_totals(schema, width);
  RowScan scan(store, schema, path, limits::totalled_rows_per_page);
  TotalsPage page;
  std::size_t rows = 0;
  std::size_t totals = 0;
  Bound past_last_row{.inclusive = false};
  while (std::optional<StoredRow> row = scan.next()) {
    std::optional<Time> bucket;
    if (width) {
      const Value time = key_values(schema.clustering(), row->clustering)[0];
      bucket = bucket_start(*width, std::get<Time>(time));
    }
    row->cells = live_cells(std::move(row->cells), now);
    const bool is_new = page.buckets.empty() || page.buckets.back().bucket != bucket;
    const bool is_full = page.buckets.size() == query.limit && !row->cells.empty();
    if (is_new &&
        (is_full || rows >= limits::totalled_rows_per_page || totals >= limits::totals_per_page)) {
      page.next_cursor = cursor_at(path, past_last_row);
      return page;
    }
    if (!row->cells.empty()) {
      if (is_new) page.buckets.push_back({.bucket = bucket});
      totals += page.buckets.back().add(schema, *row, selection);
    }
    if (++rows > limits::totalled_rows_per_page + limits::rows_per_total ||
        totals > 2 * limits::totals_per_page) {
      throw InvalidInput("", fmt::format("covers more than {} rows or {} qualifiers in one "
                                         "bucket; narrow from, to, width or columns",
                                         limits::rows_per_total, limits::totals_per_page));
    }
    past_last_row.prefix = std::move(row->clustering);
  }
  page.next_cursor = cursor_if_paused(path, scan);
  return page;
}

}  // namespace ordercast::tables
