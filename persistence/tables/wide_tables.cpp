#include "persistence/tables/wide_tables.hpp"

#include <fmt/core.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/system/log.hpp"
#include "persistence/tables/cassandra/cassandra_store.hpp"
#include "persistence/tables/json/feed_mapping.hpp"
#include "persistence/tables/postgres/postgres_store.hpp"
#include "persistence/tables/postgres/write_gate.hpp"
#include "persistence/tables/reads.hpp"

namespace ordercast::tables {
namespace {

Table table_with_event_feed(Database& database, std::string_view name) {
  Table table = table_named(database, name);
  if (table.schema.has_feed_from(FactSource::event)) return table;
  throw TableConflict("no_event_feed",
                      "The table has no feed of events, so the outbox has nothing for it. Add "
                      "one, or post its rows or records again");
}

// A table that cannot be tidied now must not keep the others from it.
void try_tidying(const Table& table, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::runtime_error& error) {
    spdlog::warn("space of table {} will be reclaimed later: {}", table.name(), error.what());
  }
}

// Runs `work` on the table's store and the changes, and follows a table that has just moved.
template <class Work>
auto on_store(WideTables& tables, Database& database, const Table& table, Consistency consistency,
              std::vector<StoredRow> changes, const Work& work) {
  try {
    return work(*tables.store_of(database, table, consistency), changes);
  } catch (const TableMoved& moved) {
    const std::optional<Table> current = find_table(database, table.name());
    if (!current || current->id != table.id) throw;
    return work(*tables.store_of(database, *current, consistency), *moved.changes);
  }
}

void write_to(TableStore& store, std::vector<StoredRow>& changes) {
  store.write(std::move(changes));
}

}  // namespace

Table table_named(Database& database, std::string_view name) {
  try {
    require_name(name);
  } catch (const InvalidValue&) {
    throw UnknownTable("No table can have this name");
  }
  if (std::optional<Table> table = find_table(database, name)) return std::move(*table);
  throw UnknownTable(fmt::format("There is no table {0}; PUT /v1/tables/{0} declares it", name));
}

void require_users_own(const Table& table) {
  if (!table.built_in) return;
  throw TableConflict("built_in_table",
                      table.name() + " is kept by ordercast itself; declare a table of your own");
}

struct WideTables::Shared {
  StoreMemory memory;
  std::optional<CassandraCluster> cassandra;
  std::mutex heat_mutex;
  std::map<std::int64_t, HotPartitions> heat;

  CassandraCluster& cassandra_for(const Table& table) {
    if (cassandra) return *cassandra;
    throw StoreUnavailable("Table " + table.name() +
                           " is in Cassandra, and this server was started without --cassandra");
  }
};

WideTables::WideTables(Clock clock, const CassandraSettings& cassandra)
    : clock_(std::move(clock)), shared_(std::make_unique<Shared>()) {
  if (!cassandra.nodes.empty()) shared_->cassandra.emplace(cassandra, now());
}

WideTables::~WideTables() = default;

void WideTables::interrupt() {
  if (shared_->cassandra) shared_->cassandra->interrupt();
}

std::unique_ptr<TableStore> WideTables::store_of(Database& database, const Table& table,
                                                 Consistency consistency) {
  if (table.definition().store == StoreKind::cassandra) {
    return cassandra_store(shared_->cassandra_for(table), database, table, consistency, now());
  }
  database.limit_lock_waits(limits::table_lock_wait);
  return postgres_store(database, table, shared_->memory, now());
}

WideTables::Declared WideTables::declare(Database& database, TableDefinition definition) {
  return declare_as(database, std::move(definition), /*built_in=*/false);
}

Table WideTables::declare_built_in(Database& database, TableDefinition definition) {
  return declare_as(database, std::move(definition), /*built_in=*/true).table;
}

WideTables::Declared WideTables::declare_as(Database& database, TableDefinition definition,
                                            bool built_in) {
  const Schema wanted(std::move(definition));
  const FeedMapping checked(wanted);
  std::optional<Table> table;
  bool is_new = false;
  database.transaction([&] {
    catalogue::lock(database);
    table = find_table(database, wanted.definition().name);
    is_new = !table;
    if (is_new) {
      if (!built_in && catalogue::count(database) >= limits::tables) {
        throw TableConflict("too_many_tables",
                            fmt::format("There are {} tables; delete one first", limits::tables));
      }
      table = create(database, wanted, built_in);
      if (built_in) catalogue::rewind_cursor(database, *table);
      return;
    }
    if (!built_in) require_users_own(*table);
    // A built-in table stays where it has been moved to.
    TableDefinition in_place = wanted.definition();
    if (built_in) in_place.store = table->definition().store;
    const Schema evolved = evolve(table->schema, Schema(std::move(in_place)));
    if (evolved.definition() == table->definition()) return;
    table = catalogue::update(database, *table, evolved);
    adapt(database, *table);
    catalogue::settle_cursor(database, *table);
  });
  return {std::move(*table), is_new};
}

// The service declares its own tables as it starts, which must not depend on Cassandra. Their new
// columns are then added on first use.
void WideTables::adapt(Database& database, const Table& table) {
  try {
    store_of(database, table)->prepare();
  } catch (const StoreUnavailable& failure) {
    if (!table.built_in) throw;
    spdlog::warn("table {} will be adapted later: {}", table.name(), failure.what());
  }
}

Table WideTables::create(Database& database, const Schema& schema, bool built_in) {
  Table table = catalogue::insert(database, schema, built_in);
  if (table.definition().store == StoreKind::postgresql) {
    store_of(database, table)->prepare();
  } else if (shared_->cassandra) {
    shared_->cassandra->create(database, table);
  } else {
    throw InvalidInput("/store", "must be postgresql, as this server has no --cassandra");
  }
  catalogue::settle_cursor(database, table);
  return table;
}

void WideTables::remove(Database& database, std::string_view name) {
  database.transaction([&] {
    catalogue::lock(database);
    const Table table = table_named(database, name);
    require_users_own(table);
    catalogue::retire(database, table);
  });
  drop_retired(database);
}

Table WideTables::backfill(Database& database, std::string_view name) {
  database.transaction([&] {
    catalogue::lock(database);
    catalogue::rewind_cursor(database, table_with_event_feed(database, name));
  });
  return table_named(database, name);
}

Table WideTables::rebuild(Database& database, std::string_view name, bool force) {
  database.transaction([&] {
    catalogue::lock(database);
    const Table old = table_with_event_feed(database, name);
    if (!force && (old.written_directly || !catalogue::outbox_is_whole(database))) {
      throw TableConflict(
          "rebuild_would_lose_rows",
          fmt::format("{}, so a rebuild would lose rows. Backfill instead, or set force",
                      old.written_directly ? "The table has taken rows or records directly"
                                           : "The outbox no longer has its oldest events"));
    }
    catalogue::retire(database, old);
    catalogue::rewind_cursor(database, create(database, old.schema, old.built_in));
  });
  drop_retired(database);
  return table_named(database, name);
}

void WideTables::write(Database& database, const Table& table, std::vector<StoredRow> changes,
                       Consistency consistency) {
  if (table.definition().conditional) {
    throw InvalidInput("/if", "is required, as the table is conditional");
  }
  note_direct_write(database, table);
  note_heat(table, changes);
  on_store(*this, database, table, consistency, std::move(changes), write_to);
}

void WideTables::write_from_outbox(Database& database, const Table& table,
                                   std::vector<StoredRow> changes) {
  note_heat(table, changes);
  on_store(*this, database, table, Consistency::local_quorum, std::move(changes), write_to);
}

ConditionalOutcome WideTables::write_if(Database& database, const Table& table,
                                        std::vector<StoredRow> changes, const Condition& condition,
                                        Consistency consistency) {
  if (!table.definition().conditional) {
    throw InvalidInput("/if",
                       "needs a table that is declared conditional, as a plain write could undo "
                       "a conditional one");
  }
  const auto is_elsewhere = [&](const StoredRow& row) {
    return row.partition != changes.front().partition;
  };
  if (changes.empty() || std::ranges::any_of(changes, is_elsewhere)) {
    throw InvalidInput("/if", "needs rows of exactly one partition: one key, bucket and shard");
  }
  note_heat(table, changes);
  return on_store(*this, database, table, consistency, std::move(changes),
                  [&](TableStore& store, std::vector<StoredRow>& rows) {
                    return store.write_if(std::move(rows), condition);
                  });
}

void WideTables::note_direct_write(Database& database, const Table& table) {
  if (!table.written_directly && !catalogue::mark_written_directly(database, table)) {
    throw StoreUnavailable("the table was deleted or rebuilt during the write");
  }
}

RowPage WideTables::query(Database& database, const Table& table, const Query& query,
                          Consistency consistency) {
  return on_store(*this, database, table, consistency, {}, [&](TableStore& store, const auto&) {
    return read_rows(store, table.schema, query, now());
  });
}

TotalsPage WideTables::totals(Database& database, const Table& table, const Query& query,
                              std::optional<BucketWidth> width, Consistency consistency) {
  return on_store(*this, database, table, consistency, {}, [&](TableStore& store, const auto&) {
    return read_totals(store, table.schema, query, width, now());
  });
}

void WideTables::note_heat(const Table& table, const std::vector<StoredRow>& changes) {
  const std::lock_guard lock(shared_->heat_mutex);
  shared_->heat[table.id].count(changes, now());
}

Heat WideTables::heat(const Table& table) {
  const std::lock_guard lock(shared_->heat_mutex);
  return shared_->heat[table.id].heat(now());
}

// A table that has been in a move has something in both stores.
void WideTables::drop(Database& database, const Table& retired) {
  database.limit_lock_waits(limits::table_lock_wait);
  postgres_store(database, retired, shared_->memory, now())->drop();
  database.transaction([&] {
    // Once it is forgotten, its name in Cassandra may be another table's.
    if (!catalogue::hold(database, retired)) return;
    if (!retired.cassandra_table.empty()) shared_->cassandra_for(retired).drop(retired);
    catalogue::forget(database, retired);
  });
}

void WideTables::drop_retired(Database& database) {
  for (const Table& table : retired_tables(database)) {
    try_tidying(table, [&] { drop(database, table); });
    const std::lock_guard lock(shared_->heat_mutex);
    shared_->heat.erase(table.id);
  }
}

bool WideTables::reclaim(Database& database) {
  drop_retired(database);
  forget_old_write_times(database, now());
  bool has_more = false;
  for (const Table& table : tables_after(database, "", 2 * limits::tables)) {
    try_tidying(table, [&] { has_more |= store_of(database, table)->reclaim().has_more; });
  }
  return has_more;
}

}  // namespace ordercast::tables
