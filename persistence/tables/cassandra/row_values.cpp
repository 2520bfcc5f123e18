#include "persistence/tables/cassandra/row_values.hpp"

#include "persistence/tables/cassandra/limits.hpp"
#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {
namespace {

using CellSpan = std::span<const Cell* const>;

void put_parts(WireWriter& values, std::span<const KeyColumn> columns, std::string_view key) {
  for (const KeyColumn& column : columns) values.value(take_from_key(key, column));
}

std::string take_parts(WireReader& values, std::span<const KeyColumn> columns) {
  std::string key;
  for (const KeyColumn& column : columns) append_to_key(key, column, values.value().value());
  return key;
}

// The cells at the front that are of this column.
CellSpan take_column(CellSpan& cells, int column) {
  const auto end = std::ranges::find_if(cells, [&](auto* cell) { return cell->column != column; });
  const CellSpan taken(cells.begin(), end);
  cells = cells.subspan(taken.size());
  return taken;
}

void put_plain(WireWriter& values, CellSpan cells) {
  if (cells.empty()) return values.unset();
  if (!cells[0]->value) return values.null();
  values.value(cells[0]->column == row_marker ? "\1" : std::string_view(*cells[0]->value));
}

void put_elements(WireWriter& values, CellSpan cells, bool are_additions) {
  WireWriter elements;
  std::size_t count = 0;
  for (const Cell* cell : cells) {
    if (cell->value.has_value() != are_additions) continue;
    ++count;
    elements.value(cell->qualifier);
    if (are_additions) elements.value(*cell->value);
  }
  count == 0 ? values.unset() : values.collection(count, elements);
}

std::string cell_name(const Schema& schema, const Cell& cell) {
  if (cell.column == row_marker) return std::string(marker_column);
  const std::string& column = schema.column(cell.column).name;
  return cell.qualifier.empty() ? column : column + '.' + cell.qualifier;
}

Time take_time(WireReader& values) {
  return Time(Time::duration(values.number<std::int64_t>().value_or(0)));
}

// Reads the cells of a table that is not packed.
class CellReader {
 public:
  CellReader(WireReader& values, const Table& table, Time now, HeldRow& held)
      : values_(values), table_(table), now_(now), held_(held) {
    WireReader expiries = values.collection();
    WireReader times = values.collection();
    while (!expiries.is_done()) {
      const std::string_view name = expiries.value().value();
      stated_[{std::string(name), take_time(times)}] = take_time(expiries);
    }
  }

  void take_plain(int column) {
    const std::optional<std::string_view> value = values_.value();
    const Time written = take_time(values_);
    const std::int32_t ttl = values_.number<std::int32_t>().value_or(0);
    if (value) add({column, {}, written, never, std::string(column < 0 ? "" : *value)}, ttl);
  }

  void take_family(int column) {
    WireReader entries = values_.collection();
    WireReader times = values_.collection();
    WireReader ttls = values_.collection();
    while (!entries.is_done()) {
      Cell cell{column, std::string(entries.value().value()), take_time(times)};
      cell.value = entries.value().value_or("");
      add(std::move(cell), ttls.is_done() ? 0 : ttls.number<std::int32_t>().value_or(0));
    }
  }

 private:
  void add(Cell cell, std::int32_t ttl) {
    if (ttl > 0) cell.expires = expiry_of(cell, std::chrono::seconds(ttl));
    held_.row.cells.push_back(std::move(cell));
    held_.ttls.push_back(ttl);
  }

  Time expiry_of(const Cell& cell, std::chrono::seconds ttl) const {
    if (!stated_.empty()) {
      const auto stated = stated_.find({cell_name(table_.schema, cell), cell.written});
      if (stated != stated_.end()) return stated->second;
    }
    return table_.first_ttl.count() > 0 ? cell.written + table_.first_ttl : now_ + ttl;
  }

  WireReader& values_;
  const Table& table_;
  Time now_;
  HeldRow& held_;
  // By the cell's name and write time.
  std::map<std::pair<std::string, Time>, Time> stated_;
};

}  // namespace

void put_partition(WireWriter& values, const Schema& schema, const Partition& partition) {
  put_parts(values, schema.partition_key(), partition.key);
  if (schema.definition().bucket) values.value(serialize(ValueType::timestamp, partition.bucket));
  if (schema.definition().shards > 1) values.number<std::int32_t>(partition.shard);
}

void put_clustering(WireWriter& values, const Schema& schema, const StoredRow& row) {
  put_parts(values, schema.clustering(), row.clustering);
}

void put_key(WireWriter& values, const Schema& schema, const StoredRow& row) {
  put_partition(values, schema, row.partition);
  put_clustering(values, schema, row);
}

std::int32_t ttl_until(Time end, Time now) {
  using std::chrono::seconds;
  if (end > limits::latest_expiry) return 0;
  const seconds left = ceil<seconds>(end) - floor<seconds>(now);
  return static_cast<std::int32_t>(
      std::clamp(left, seconds(1), limits::cassandra_longest_ttl).count());
}

void put_cells(WireWriter& values, const Schema& schema, CellSpan cells, UpdateForm form) {
  put_plain(values, take_column(cells, row_marker));
  for (int column = 0; column < std::ssize(schema.definition().columns); ++column) {
    if (schema.place_in_key(column)) continue;
    const CellSpan own = take_column(cells, column);
    if (!schema.column(column).is_family) {
      put_plain(values, own);
      continue;
    }
    put_elements(values, own, /*are_additions=*/true);
    if (form == UpdateForm::full) put_elements(values, own, /*are_additions=*/false);
  }
}

bool has_usual_expiry(const Table& table, const Cell& cell) {
  return !cell.value || cell.expires == never || cell.expires == cell.written + table.first_ttl;
}

void put_expiries(WireWriter& values, const Schema& schema, CellSpan cells) {
  WireWriter entries;
  for (const Cell* cell : cells) {
    entries.value(cell_name(schema, *cell));
    entries.number<std::int64_t>(cell->expires.time_since_epoch().count());
  }
  values.collection(cells.size(), entries);
}

Partition take_partition(WireReader& values, const Schema& schema) {
  Partition partition{.key = take_parts(values, schema.partition_key())};
  if (schema.definition().bucket) {
    partition.bucket = std::get<Time>(deserialize(ValueType::timestamp, values.value().value()));
  }
  if (schema.definition().shards > 1) partition.shard = values.number<std::int32_t>().value();
  return partition;
}

HeldRow take_row(WireReader& values, const Table& table, const Partition& partition, Time now) {
  const Schema& schema = table.schema;
  HeldRow held{.row = {partition, take_parts(values, schema.clustering())}};
  if (is_packed(table.definition())) {
    held.row.cells = cells_from(values.value().value_or(""));
    held.writes = values.value().value_or("");
    return held;
  }
  CellReader cells(values, table, now, held);
  cells.take_plain(row_marker);
  for (int column = 0; column < std::ssize(table.definition().columns); ++column) {
    if (schema.place_in_key(column)) continue;
    schema.column(column).is_family ? cells.take_family(column) : cells.take_plain(column);
  }
  return held;
}

}  // namespace ordercast::tables
