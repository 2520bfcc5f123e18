#include "persistence/tables/move/row_copy.hpp"

#include <fmt/core.h>

#include "persistence/tables/cassandra/cassandra_store.hpp"

namespace ordercast::tables {
namespace {

constexpr Consistency move_consistency = Consistency::local_quorum;
// Cassandra expires cells by its own clock, so those about to end are not compared.
constexpr std::chrono::minutes clock_margin{1};

std::vector<StoredRow> differing(CassandraCluster& cluster, const Table& table,
                                 const std::vector<StoredRow>& rows, Time now) {
  const std::vector<PartitionRows> partitions = by_partition(rows);
  const auto held = cluster.rows_of(table, move_consistency, now).fetch(partitions);
  std::vector<StoredRow> found;
  for (std::size_t group = 0; group < partitions.size(); ++group) {
    for (std::size_t i = 0; i < partitions[group].size(); ++i) {
      const StoredRow& row = partitions[group][i];
      if (live_cells(row.cells, now + clock_margin) !=
          live_cells(held[group][i].row.cells, now + clock_margin)) {
        found.push_back(row);
      }
    }
  }
  return found;
}

}  // namespace

void copy_rows(CassandraCluster& cluster, Database& database, const Table& table,
               std::vector<StoredRow> rows, Time now) {
  std::erase_if(rows, [](const StoredRow& row) { return row.cells.empty(); });
  cassandra_store(cluster, database, table, move_consistency, now)->write(std::move(rows));
}

void verify_rows(CassandraCluster& cluster, Database& database, const Table& table,
                 const std::vector<StoredRow>& rows, Time now) {
  std::vector<StoredRow> wrong = differing(cluster, table, rows, now);
  copy_rows(cluster, database, table, wrong, now);
  wrong = differing(cluster, table, wrong, now);
  if (wrong.empty()) return;
  throw std::runtime_error(fmt::format(
      "row {} differs in Cassandra, so the table stays in PostgreSQL. If something else has "
      "written to {}, cancel the move and begin again",
      key_text(table.schema, wrong[0]), table.cassandra_table));
}

}  // namespace ordercast::tables
