#include "persistence/tables/postgres/segment.hpp"

#include <fmt/core.h>

#include "persistence/system/crypto.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {
namespace {

std::string bytes_in(const Row& row, std::size_t column) {
  return from_hex(row.text(column)).value();
}

std::string row_key(const StoredRow& row) {
  return partition_bytes(row.partition) + row.clustering;
}

std::optional<std::int64_t> due_of(const Cells& cells, std::chrono::seconds grace) {
  Time due = never;
  for (const Cell& cell : cells) due = std::min(due, purge_time(cell, grace));
  return due == never ? std::nullopt : std::optional(due_second(due));
}

// Rows travel as one bytea and the places to cut it, as PostgreSQL parses arrays of bytea slowly.
struct PackedRows {
  std::string bytes;
  SqlArray starts;
  SqlArray splits;
  SqlArray key_sizes;
  SqlArray cell_sizes;
  SqlArray dues;

  // Returns the size of the cells.
  std::size_t add(const StoredRow& row, std::chrono::seconds grace) {
    const std::size_t start = bytes.size();
    starts.add(start + 1);
    append_partition(bytes, row.partition);
    splits.add(bytes.size() - start);
    bytes += row.clustering;
    const std::size_t key_end = bytes.size();
    key_sizes.add(key_end - start);
    append_cells(bytes, row.cells);
    cell_sizes.add(bytes.size() - key_end);
    dues.add(due_of(row.cells, grace));
    return bytes.size() - key_end;
  }
};

constexpr const char* insert_statement = R"sql(
  INSERT INTO {} (due, split, key, cells)
  SELECT due, split, substr($1::bytea, start, key_size), substr($1, start + key_size, cells_size)
  FROM (SELECT unnest($2::integer[]), unnest($3::smallint[]), unnest($4::integer[]),
               unnest($5::integer[]), unnest($6::bigint[]))
       AS batch (start, split, key_size, cells_size, due)
)sql";

// Around the insert. DO UPDATE locks the row that it meets even when its WHERE is false.
constexpr const char* upsert_statement = R"sql(
  WITH written AS (
    {} ON CONFLICT (key) DO UPDATE SET due = NULL WHERE false RETURNING key)
  SELECT encode(coalesce(string_agg(key, ''), ''), 'hex') FROM written
  HAVING count(*) < cardinality($2)
)sql";

constexpr const char* fetch_statement = R"sql(
  SELECT found.ctid, encode(found.cells, 'hex')
  FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (key, number)
  LEFT JOIN LATERAL (SELECT ctid, cells FROM {} WHERE key = wanted.key LIMIT 1) AS found ON true
  ORDER BY number
)sql";

constexpr const char* replace_statement = R"sql(
  UPDATE {} SET due = next.due, cells = substr($1::bytea, start, size)
  FROM (SELECT unnest($2::tid[]), unnest($3::integer[]), unnest($4::integer[]),
               unnest($5::bigint[])) AS next (place, start, size, due)
  WHERE ctid = place
)sql";

// The subqueries hide the arguments from the planner, which would otherwise plan each call anew.
constexpr const char* read_statement = R"sql(
  SELECT wanted.number, encode(found.key, 'hex'), encode(found.cells, 'hex')
  FROM unnest((SELECT $1::bytea[]), (SELECT $2::bytea[]))
       WITH ORDINALITY AS wanted (low, high, number),
  LATERAL (SELECT key, cells,
                  sum(length(cells)) OVER (ORDER BY key {1} ROWS UNBOUNDED PRECEDING) AS bytes
           FROM {0} WHERE key >= low AND key < high
           ORDER BY key {1} LIMIT (SELECT $3::bigint)) AS found
  WHERE found.bytes - length(found.cells) < $4
  ORDER BY wanted.number, found.bytes
)sql";

constexpr const char* sweep_statement = R"sql(
  SELECT place, encode(cells, 'hex'), bytes
  FROM (SELECT *, sum(length(cells)) OVER (ROWS UNBOUNDED PRECEDING) AS bytes
        FROM (SELECT ctid AS place, cells FROM {0}
              WHERE ctid >= $1::tid AND ctid < $2::tid AND due <= $3
              FOR UPDATE SKIP LOCKED) AS locked) AS counted
  WHERE bytes - length(cells) < $4
  ORDER BY bytes
)sql";

}  // namespace

std::int64_t due_second(Time time) {
  const auto second = floor<std::chrono::seconds>(time);
  return second.time_since_epoch().count() + (second < time ? 1 : 0);
}

std::int64_t whole_seconds(Time time) {
  return floor<std::chrono::seconds>(time).time_since_epoch().count();
}

std::vector<const StoredRow*> pointers_to(const std::vector<StoredRow>& rows) {
  std::vector<const StoredRow*> pointers;
  pointers.reserve(rows.size());
  for (const StoredRow& row : rows) pointers.push_back(&row);
  return pointers;
}

Segment::Segment(Database& database, const Table& table, int slot)
    : database_(database),
      schema_(table.schema),
      table_(table.definition()),
      name_(fmt::format("wide_rows_{}_{}", table.id, slot)) {}

void Segment::create() {
  // `split` is the length of the key's partition part, `due` the second of the first purge.
  database_.run_script(fmt::format(R"sql(
    CREATE TABLE IF NOT EXISTS {} (
      due   bigint,
      split smallint NOT NULL,
      key   bytea PRIMARY KEY,
      cells bytea NOT NULL
    ) WITH (autovacuum_analyze_scale_factor = 1)
  )sql",
                                   name_));
}

void Segment::drop() {
  // While DROP waits for its lock, every other statement on the table waits behind it.
  database_.run_script("SET LOCAL lock_timeout = '2s'; DROP TABLE IF EXISTS " + name_);
}

std::vector<const StoredRow*> Segment::put(const std::vector<const StoredRow*>& rows,
                                           IfPresent if_present) {
  PackedRows packed;
  for (const StoredRow* row : rows) {
    if (packed.add(*row, table_.grace) > limits::stored_row_bytes) throw RowTooLarge(schema_, *row);
  }
  std::string statement = fmt::format(insert_statement, name_);
  if (if_present == IfPresent::lock) statement = fmt::format(upsert_statement, statement);
  const Rows result = database_.run(statement, to_bytea(packed.bytes), packed.starts, packed.splits,
                                    packed.key_sizes, packed.cell_sizes, packed.dues);
  if (result.empty()) return {};

  // No key is a prefix of another, so the written ones can be ticked off their concatenation.
  const std::string written_keys = bytes_in(result[0], 0);
  std::string_view unmatched = written_keys;
  std::vector<const StoredRow*> unwritten;
  for (const StoredRow* row : rows) {
    if (const std::string key = row_key(*row); unmatched.starts_with(key)) {
      unmatched.remove_prefix(key.size());
    } else {
      unwritten.push_back(row);
    }
  }
  return unwritten;
}

void Segment::replace(const std::vector<LockedRow>& rows) {
  if (rows.empty()) return;
  std::string bytes;
  SqlArray places;
  SqlArray starts;
  SqlArray sizes;
  SqlArray dues;
  for (const LockedRow& row : rows) {
    const std::size_t start = bytes.size();
    append_cells(bytes, row.cells);
    places.add(row.place);
    starts.add(start + 1);
    sizes.add(bytes.size() - start);
    dues.add(due_of(row.cells, table_.grace));
  }
  database_.run(fmt::format(replace_statement, name_), to_bytea(bytes), places, starts, sizes,
                dues);
}

void Segment::insert(const std::vector<const StoredRow*>& changes) {
  put(changes, IfPresent::fail);
}

std::size_t Segment::merge(const std::vector<const StoredRow*>& changes) {
  // Only a few rows are in memory at once, as each may be far larger than its change.
  constexpr std::ptrdiff_t rows_per_fetch = 128;
  const std::vector<const StoredRow*> present = put(changes, IfPresent::lock);
  for (auto first = present.begin(); first != present.end();) {
    const auto last = first + std::min(rows_per_fetch, present.end() - first);
    std::vector<LockedRow> changed;
    for (Row& found : places_and_cells({first, last})) {
      const Cells stored = cells_from(bytes_in(found, 1));
      StoredRow merged = **first++;
      merge_into(merged.cells, stored, table_.versions);
      if (merged.cells == stored) continue;
      require_room(schema_, merged, stored);
      changed.push_back({found.take(0), std::move(merged.cells)});
    }
    replace(changed);
  }
  return present.size();
}

Rows Segment::places_and_cells(const std::vector<const StoredRow*>& rows) {
  SqlArray keys;
  for (const StoredRow* row : rows) keys.add(to_bytea(row_key(*row)));
  return database_.run(fmt::format(fetch_statement, name_), keys);
}

std::vector<Cells> Segment::fetch(const std::vector<const StoredRow*>& rows) {
  std::vector<Cells> found;
  for (const Row& row : places_and_cells(rows)) {
    found.push_back(row.is_null(1) ? Cells() : cells_from(bytes_in(row, 1)));
  }
  return found;
}

std::vector<RowRun> Segment::read(const std::vector<Partition>& partitions, const Slice& slice,
                                  std::size_t row_limit, std::size_t byte_limit) {
  SqlArray lows;
  SqlArray highs;
  std::vector<std::size_t> splits;
  for (const Partition& partition : partitions) {
    const std::string lead = partition_bytes(partition);
    const auto [low, high] = byte_range(lead, slice);
    lows.add(to_bytea(low));
    highs.add(to_bytea(high));
    splits.push_back(lead.size());
  }
  const std::string statement = fmt::format(read_statement, name_, slice.reverse ? "DESC" : "ASC");
  std::vector<RowRun> runs(partitions.size());
  std::vector<std::size_t> bytes(partitions.size());
  for (const Row& row : database_.run(statement, lows, highs, row_limit, byte_limit)) {
    const std::size_t i = row.integer(0) - 1;
    const std::string cells = bytes_in(row, 2);
    runs[i].rows.push_back({partitions[i], bytes_in(row, 1).substr(splits[i]), cells_from(cells)});
    bytes[i] += cells.size();
    runs[i].is_complete = runs[i].rows.size() < row_limit && bytes[i] < byte_limit;
  }
  return runs;
}

std::vector<StoredRow> Segment::rows_after(const std::string& key, std::size_t limit) {
  constexpr const char* statement = R"sql(
    SELECT split, encode(key, 'hex'), encode(cells, 'hex')
    FROM (SELECT *, sum(length(cells)) OVER (ORDER BY key ROWS UNBOUNDED PRECEDING) AS bytes
          FROM {} WHERE key > $1 ORDER BY key LIMIT $2) AS found
    WHERE bytes - length(cells) < $3 ORDER BY bytes
  )sql";
  std::vector<StoredRow> rows;
  for (const Row& row : database_.run(fmt::format(statement, name_), to_bytea(key), limit,
                                      limits::table_page_bytes)) {
    const std::string whole = bytes_in(row, 1);
    const std::int64_t split = row.integer(0);
    rows.push_back({partition_from(whole.substr(0, split)), whole.substr(split),
                    cells_from(bytes_in(row, 2))});
  }
  return rows;
}

Segment::Swept Segment::sweep(std::int64_t first_page, Time now) {
  const std::int64_t end_page = first_page + std::int64_t{limits::compacted_pages_per_step};
  const Rows due = database_.run(fmt::format(sweep_statement, name_),
                                 fmt::format("({},0)", first_page), fmt::format("({},0)", end_page),
                                 whole_seconds(now), limits::compacted_bytes_per_step);
  SqlArray emptied;
  std::vector<LockedRow> thinned;
  for (const Row& row : due) {
    Cells cells = cells_from(bytes_in(row, 1));
    purge(cells, table_.grace, now);
    if (cells.empty()) {
      emptied.add(row.text(0));
    } else {
      thinned.push_back({row.text(0), std::move(cells)});
    }
  }
  database_.run(fmt::format("DELETE FROM {} WHERE ctid = ANY ($1::tid[])", name_), emptied);
  replace(thinned);

  Swept swept{.rows = std::ssize(due)};
  if (!due.empty() &&
      std::cmp_greater_equal(due.back().integer(2), limits::compacted_bytes_per_step)) {
    swept.next_page = first_page;
  } else if (end_page < pages()) {
    swept.next_page = end_page;
  }
  return swept;
}

// A table that is dropped meanwhile has a size of NULL.
std::int64_t Segment::pages() {
  constexpr const char* statement = R"sql(
    SELECT coalesce(pg_relation_size($1::text::regclass), 0) / current_setting('block_size')::int
  )sql";
  return database_.run(statement, name_)[0].integer(0);
}

Footprint Segment::sample(double part) {
  constexpr const char* statement = R"sql(
    SELECT encode(substr(key, 1, split), 'hex'), count(*), sum(length(key) + length(cells)),
           sum(count(*)) OVER ()
    FROM {} TABLESAMPLE SYSTEM ($1::real) GROUP BY substr(key, 1, split)
    ORDER BY 3 DESC LIMIT $2
  )sql";
  const auto scaled = [&](std::int64_t count) {
    return static_cast<std::int64_t>(static_cast<double>(count) / part);
  };
  Footprint footprint;
  footprint.disk_bytes =
      database_.run("SELECT coalesce(pg_total_relation_size($1::text::regclass), 0)", name_)[0]
          .integer(0);
  for (const Row& row : database_.run(fmt::format(statement, name_), fmt::format("{}", 100 * part),
                                      limits::reported_partitions)) {
    footprint.widest.push_back(
        {partition_from(bytes_in(row, 0)), scaled(row.integer(1)), scaled(row.integer(2))});
    footprint.rows = scaled(row.integer(3));
  }
  return footprint;
}

}  // namespace ordercast::tables
