#pragma once

#include "persistence/tables/reads.hpp"
#include "persistence/tables/wide_tables.hpp"
#include "tests/domain/tables/example_tables.hpp"
#include "tests/support/test_database.hpp"

namespace ordercast::tables::test {

// The cluster that tests/cassandra/run.sh has started; none in other runs.
inline CassandraSettings cassandra_under_test() {
  const char* node = secure_getenv("TEST_CASSANDRA");
  if (node == nullptr) return {};
  return {.nodes = {node}, .keyspace = "tests", .timeout = 30s};
}

// One table on a real database, under a clock that the test moves.
class TablesFixture : public testing::Test {
 protected:
  void declare(const TableDefinition& definition) {
    table = tables.declare(database, definition).table;
  }
  const Schema& schema() const { return table->schema; }
  std::unique_ptr<TableStore> store() { return tables.store_of(database, *table); }

  // A change to the sample of device "d" with this time and id.
  StoredRow sample(Time at, std::int64_t id, ColumnValues values, std::optional<Time> written = {},
                   std::optional<std::chrono::seconds> ttl = {}) const {
    values.insert(values.begin(), {{"device", "d"s}, {"at", at}, {"id", id}});
    return upsert_of(schema(), stamp_for(schema(), written.value_or(now), now, ttl), values);
  }
  StoredRow deletion(Time at, std::int64_t id, std::optional<Time> written = {}) const {
    return delete_of(schema(), stamp_for(schema(), written.value_or(now), now),
                     {{"device", "d"s}, {"at", at}, {"id", id}});
  }
  void write(std::vector<StoredRow> changes) { store()->write(std::move(changes)); }

  // Of device "d" unless the query has a key.
  RowPage page(Query query = {}) {
    if (query.key.empty()) query.key = {{"device", "d"s}};
    return read_rows(*store(), schema(), query, now);
  }
  std::vector<FoundRow> all_pages(Query query = {}) {
    std::vector<FoundRow> rows;
    for (;;) {
      const RowPage next = page(query);
      rows.append_range(next.rows);
      if (!next.next_cursor) return rows;
      query.cursor = *next.next_cursor;
    }
  }
  std::vector<Value> column(std::string_view name, const Query& query = {}) {
    std::vector<Value> values;
    for (const FoundRow& row : all_pages(query)) values.push_back(row.value(schema(), name));
    return values;
  }

  Reclaimed reclaim_all() {
    Reclaimed total{.has_more = true};
    while (total.has_more) {
      const Reclaimed step = store()->reclaim();
      total = {total.dropped_segments + step.dropped_segments,
               total.compacted_rows + step.compacted_rows, step.has_more};
    }
    return total;
  }

  Time now = noon;
  std::string url = ordercast::test::migrated_database();
  Database database{url};
  WideTables tables{[this] { return now; }, cassandra_under_test()};
  std::optional<Table> table;
};

using Values = std::vector<Value>;

}  // namespace ordercast::tables::test
