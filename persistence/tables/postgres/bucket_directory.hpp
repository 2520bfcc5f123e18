#pragma once

#include "persistence/database/database.hpp"
#include "persistence/tables/postgres/store_memory.hpp"
#include "persistence/tables/table.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {

using BucketLifespans = std::vector<std::pair<Time, Lifespan>>;

// The buckets of a table that hold anything, and until when, whichever store has its rows.
class BucketDirectory {
 public:
  BucketDirectory(Database& database, const Table& table, StoreMemory& memory, Time now);

  // How long garbage may wait to be reclaimed.
  std::chrono::seconds patience() const;

  std::vector<Time> list(const BucketRange& range, std::size_t limit);
  // Commits that these changes are coming, which must precede them. They are in order. If that is
  // news, `also` runs in the same transaction.
  void announce(const std::vector<StoredRow>& changes, std::chrono::seconds grace,
                const std::function<void(const BucketLifespans&)>& also);
  bool has_expired();

  // These need a transaction, and make all changes to the table's directories take turns.
  void lock();
  void forget_expired();
  void forget_all();

 private:
  Database& database_;
  const Table& table_;
  StoreMemory& memory_;
  Time now_;
};

}  // namespace ordercast::tables
