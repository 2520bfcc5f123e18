#pragma once

#include "persistence/database/database.hpp"
#include "persistence/tables/table.hpp"
#include "persistence/tables/table_store.hpp"

// How writes to PostgreSQL keep in step with a move of their table to Cassandra.
namespace ordercast::tables {

// The table left PostgreSQL after it was looked up. Nothing was written.
struct TableMoved : StoreUnavailable {
  explicit TableMoved(std::vector<StoredRow> unwritten);

  std::shared_ptr<std::vector<StoredRow>> changes;
};

// Throws TableMoved, with the changes.
void require_unmoved(Database& database, const Table& table, const std::vector<StoredRow>& changes);
// The same as the first step of a write's transaction, which then holds the gate open. While the
// table moves, it also notes the rows as changed.
void pass_gate(Database& database, const Table& table, const std::vector<StoredRow>& changes);

// Waits for the writes in progress, and holds up others until `work` has ended.
void with_gate_shut(Database& database, const Table& table, const std::function<void()>& work);

}  // namespace ordercast::tables
