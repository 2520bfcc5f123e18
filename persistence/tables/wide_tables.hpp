#pragma once

#include <memory>

#include "domain/tables/consistency.hpp"
#include "domain/tables/hot_partitions.hpp"
#include "domain/tables/totals.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/tables/cassandra/settings.hpp"
#include "persistence/tables/catalogue.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {

struct UnknownTable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A request that the table's state or kind rules out. The text says what to do instead.
struct TableConflict : std::runtime_error {
  TableConflict(std::string stable_code, const std::string& detail)
      : std::runtime_error(detail), code(std::move(stable_code)) {}

  std::string code;
};

// Throws UnknownTable. Look a table up for each batch or query, as it may have been rebuilt.
Table table_named(Database& database, std::string_view name);
// Throws TableConflict for a built-in table.
void require_users_own(const Table& table);

// What a statement fails with at its limit on lock waits, so a blocked table keeps no thread for
// ever.
constexpr std::string_view lock_timed_out = "55P03";

// The way in to all wide tables; one for the process, shared by its threads. Every call blocks on
// the caller's own connection, on which no transaction may be open.
class WideTables {
 public:
  // Cassandra need not be up. Throws if it is asked of a build without its driver.
  explicit WideTables(Clock clock = system_time, const CassandraSettings& cassandra = {});
  ~WideTables();

  Time now() const { return clock_(); }

  struct Declared {
    Table table;
    bool is_new = false;
  };
  // Creates a table, or changes it as far as its rows allow. Its event feeds start from now.
  Declared declare(Database& database, TableDefinition definition);
  // The same for a table of ordercast's own, which users can read but not write, change or
  // delete. Its event feeds start from the oldest event.
  Table declare_built_in(Database& database, TableDefinition definition);
  void remove(Database& database, std::string_view name);

  // Replays the outbox over the rows that the table has.
  Table backfill(Database& database, std::string_view name);
  // Empties the table first. Unless forced, refuses to lose rows that would not come back.
  Table rebuild(Database& database, std::string_view name, bool force);

  // Make the rows with upsert_of, delete_of or a RowBuilder.
  void write(Database& database, const Table& table, std::vector<StoredRow> changes,
             Consistency consistency = Consistency::local_quorum);
  // Like `write`, for rows that a replay of the outbox would bring back.
  void write_from_outbox(Database& database, const Table& table, std::vector<StoredRow> changes);
  ConditionalOutcome write_if(Database& database, const Table& table,
                              std::vector<StoredRow> changes, const Condition& condition,
                              Consistency consistency = Consistency::local_quorum);

  RowPage query(Database& database, const Table& table, const Query& query,
                Consistency consistency = Consistency::local_quorum);
  TotalsPage totals(Database& database, const Table& table, const Query& query,
                    std::optional<BucketWidth> width = std::nullopt,
                    Consistency consistency = Consistency::local_quorum);

  // Of this process's writes.
  Heat heat(const Table& table);

  // The store refers to `database` and `table`. It gives the connection a lock time-out, unless
  // that has one.
  std::unique_ptr<TableStore> store_of(Database& database, const Table& table,
                                       Consistency consistency = Consistency::local_quorum);

  // One bounded step of giving back space in every table. True if there is more to do now.
  bool reclaim(Database& database);

  // For shutting down: fails the calls that wait for Cassandra, and all later ones to it.
  void interrupt();

 private:
  struct Shared;

  Declared declare_as(Database& database, TableDefinition definition, bool built_in);
  Table create(Database& database, const Schema& schema, bool built_in);
  void adapt(Database& database, const Table& table);
  void note_direct_write(Database& database, const Table& table);
  void note_heat(const Table& table, const std::vector<StoredRow>& changes);
  void drop(Database& database, const Table& retired);
  void drop_retired(Database& database);

  Clock clock_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace ordercast::tables
