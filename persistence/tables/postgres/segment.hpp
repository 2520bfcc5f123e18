#pragma once

#include "persistence/database/database.hpp"
#include "persistence/tables/table.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {

// A time in the whole seconds that the store's own columns use, rounded up.
std::int64_t due_second(Time time);
// The same, rounded down.
std::int64_t whole_seconds(Time time);

// One physical table of wide rows. It has one index and one tuple for a row, whose cells are
// merged here and not in SQL. Its name is made of numbers, so no user's text becomes SQL.
// `drop`, `merge` and `sweep` need a transaction.
class Segment {
 public:
  Segment(Database& database, const Table& table, int slot);

  void create();
  void drop();

  // `changes` are coalesced and in order, which is then the order in which all writers lock.
  // Returns how many of the rows existed.
  std::size_t merge(const std::vector<const StoredRow*>& changes);
  // The same with one descent of the index for a row instead of two, but it fails with a unique
  // violation if any row exists.
  void insert(const std::vector<const StoredRow*>& changes);
  // The cells that are stored for each of the rows.
  std::vector<Cells> fetch(const std::vector<const StoredRow*>& rows);
  std::vector<RowRun> read(const std::vector<Partition>& partitions, const Slice& slice,
                           std::size_t row_limit, std::size_t byte_limit);
  // The next rows of all partitions, by their stored keys; fewer if they are large.
  std::vector<StoredRow> rows_after(const std::string& key, std::size_t limit);

  struct Swept {
    std::int64_t rows = 0;
    // None after the last page.
    std::optional<std::int64_t> next_page;
  };
  // Purges the rows on a bounded run of pages.
  Swept sweep(std::int64_t first_page, Time now);

  std::int64_t pages();
  // Reads the given part of the pages, and scales its counts up.
  Footprint sample(double part);

 private:
  // Its lock keeps it at this ctid until the transaction ends.
  struct LockedRow {
    std::string place;
    Cells cells;
  };

  enum class IfPresent { fail, lock };
  // Returns the rows that it did not write.
  std::vector<const StoredRow*> put(const std::vector<const StoredRow*>& rows,
                                    IfPresent if_present);
  // Both are NULL for a row that is absent.
  Rows places_and_cells(const std::vector<const StoredRow*>& rows);
  void replace(const std::vector<LockedRow>& rows);

  Database& database_;
  const Schema& schema_;
  const TableDefinition& table_;
  std::string name_;
};

std::vector<const StoredRow*> pointers_to(const std::vector<StoredRow>& rows);

}  // namespace ordercast::tables
