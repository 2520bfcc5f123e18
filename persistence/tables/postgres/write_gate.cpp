#include "persistence/tables/postgres/write_gate.hpp"

#include "persistence/tables/postgres/row_bytes.hpp"

namespace ordercast::tables {

TableMoved::TableMoved(std::vector<StoredRow> unwritten)
    : StoreUnavailable("the table moved to Cassandra during the request"),
      changes(std::make_shared<std::vector<StoredRow>>(std::move(unwritten))) {}

void require_unmoved(Database& database, const Table& table,
                     const std::vector<StoredRow>& changes) {
  if (database.run("SELECT wide_table_place($1)", table.id)[0].cells[0] == "cassandra") {
    throw TableMoved(changes);
  }
}

void pass_gate(Database& database, const Table& table, const std::vector<StoredRow>& changes) {
  const Parameter place = database.run("SELECT pass_wide_table_gate($1)", table.id)[0].cells[0];
  if (place == "cassandra") throw TableMoved(changes);
  if (place != "moving") return;
  SqlArray partitions;
  SqlArray clusterings;
  for (const StoredRow& change : changes) {
    partitions.add(to_bytea(partition_bytes(change.partition)));
    clusterings.add(to_bytea(change.clustering));
  }
  database.run(R"sql(
    INSERT INTO wide_move_changes (table_id, partition, clustering)
    SELECT $1, * FROM unnest($2::bytea[], $3::bytea[])
  )sql",
               table.id, partitions, clusterings);
}

// The lock is the session's, as `work` has transactions of its own.
void with_gate_shut(Database& database, const Table& table, const std::function<void()>& work) {
  const auto open = [&] {
    database.run("SELECT pg_advisory_unlock(hashtext('ordercast gate'), $1::integer)", table.id);
  };
  database.run("SELECT pg_advisory_lock(hashtext('ordercast gate'), $1::integer)", table.id);
  try {
    work();
  } catch (...) {
    open();
    throw;
  }
  open();
}

}  // namespace ordercast::tables
