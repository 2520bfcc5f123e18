#include "persistence/tables/catalogue.hpp"

#include <map>

#include "persistence/outbox/retention.hpp"
#include "persistence/tables/json/definition_form.hpp"

namespace ordercast::tables {
namespace {

const std::string table_columns =
    "id, revision, definition_text, first_retention_seconds, first_ttl_seconds, built_in, "
    "written_directly, cassandra_table";
const std::string select_tables = "SELECT " + table_columns + " FROM wide_tables ";
const std::string reader_prefix = "table:";

// Every request and every round of a feed reads the catalogue, and definitions seldom change.
const Schema& schema_in(const std::string& form) {
  constexpr std::size_t most_remembered = 32;
  thread_local std::map<std::string, Schema> remembered;
  if (const auto known = remembered.find(form); known != remembered.end()) return known->second;
  if (remembered.size() == most_remembered) remembered.clear();
  return remembered.try_emplace(form, definition_from_form(form)).first->second;
}

Table table_in(const Row& row) {
  return {.id = row.integer(0),
          .revision = row.integer(1),
          .schema = schema_in(row.text(2)),
          .first_retention = std::chrono::seconds(row.integer(3)),
          .first_ttl = std::chrono::seconds(row.integer(4)),
          .built_in = row.boolean(5),
          .written_directly = row.boolean(6),
          .cassandra_table = row.cells[7].value_or("")};
}

std::vector<Table> tables_in(const Rows& rows) {
  std::vector<Table> found;
  found.reserve(rows.size());
  for (const Row& row : rows) found.push_back(table_in(row));
  return found;
}

std::string reader_name(const Table& table) {
  return reader_prefix + table.name();
}

void remove_cursor(Database& database, const Table& table) {
  database.run("DELETE FROM outbox_readers WHERE name = $1", reader_name(table));
}

}  // namespace

std::optional<Table> find_table(Database& database, std::string_view name) {
  const Rows rows = database.run(select_tables + "WHERE name = $1 AND NOT retired", name);
  return rows.empty() ? std::nullopt : std::optional(table_in(rows[0]));
}

std::vector<Table> tables_after(Database& database, std::string_view name, std::size_t limit) {
  return tables_in(database.run(
      select_tables + "WHERE name > $1 AND NOT retired ORDER BY name LIMIT $2", name, limit));
}

std::vector<Table> tables_fed_by_records(Database& database) {
  return tables_in(
      database.run(select_tables + "WHERE NOT retired AND definition @> $1::jsonb ORDER BY name",
                   R"({"feeds": [{"source": "record"}]})"));
}

std::vector<Table> retired_tables(Database& database) {
  return tables_in(database.run(select_tables + "WHERE retired"));
}

std::vector<FeedCursor> feeds_behind(Database& database, Position head) {
  std::vector<FeedCursor> cursors;
  for (const Row& row : database.run("SELECT " + table_columns + R"sql(, position
    FROM wide_tables JOIN outbox_readers ON outbox_readers.name = $1 || wide_tables.name
    WHERE NOT retired AND position < $2
  )sql",
                                     reader_prefix, head)) {
    cursors.push_back({table_in(row), row.integer(8)});
  }
  return cursors;
}

void advance_feed(Database& database, const FeedCursor& cursor, Position to, const Skips& skips) {
  // The lock makes a backfill or rebuild that has begun count before its commit is visible.
  // No flush is awaited: a cursor that falls back in a crash only writes the same rows again.
  database.run(R"sql(
    WITH unchanged AS (
      SELECT set_config('synchronous_commit', 'off', true)
      FROM wide_tables WHERE id = $1 AND revision = $2 AND NOT retired FOR NO KEY UPDATE),
    moved AS (
      UPDATE outbox_readers SET position = $5
      WHERE EXISTS (SELECT FROM unchanged) AND name = $3 AND position = $4 RETURNING position)
    UPDATE wide_tables SET skipped_events = skipped_events + $6, last_skip = $7
    FROM moved WHERE id = $1 AND $6::bigint > 0
  )sql",
               cursor.table.id, cursor.table.revision, reader_name(cursor.table), cursor.position,
               to, skips.events, skips.last);
}

std::optional<FeedProgress> feed_progress(Database& database, const Table& table) {
  const Rows rows = database.run(R"sql(
    SELECT position, head, backfill_to, skipped_events, last_skip
    FROM wide_tables, outbox_readers, journal WHERE id = $1 AND outbox_readers.name = $2
  )sql",
                                 table.id, reader_name(table));
  if (rows.empty()) return std::nullopt;
  const Row& row = rows[0];
  return FeedProgress{
      row.integer(0), row.integer(1), row.integer(2), {row.integer(3), row.cells[4]}};
}

Time pin_write_time(Database& database, const std::string& fingerprint, Time now) {
  return database
      .run(R"sql(
    INSERT INTO wide_write_times AS first VALUES ($1, $2)
    ON CONFLICT (fingerprint) DO UPDATE SET written_at = first.written_at RETURNING written_at
  )sql",
           fingerprint, now)[0]
      .time(0);
}

void forget_old_write_times(Database& database, Time now) {
  constexpr int most_at_once = 50'000;
  database.run(R"sql(
    DELETE FROM wide_write_times WHERE fingerprint = ANY (ARRAY(
      SELECT fingerprint FROM wide_write_times WHERE written_at < $1 LIMIT $2))
  )sql",
               Time(now - limits::idempotency_retention), most_at_once);
}

namespace catalogue {

void lock(Database& database) {
  database.run("SELECT pg_advisory_xact_lock(hashtext('ordercast tables'))");
}

std::size_t count(Database& database) {
  return database.run("SELECT count(*) FROM wide_tables WHERE NOT retired")[0].integer(0);
}

Table insert(Database& database, const Schema& schema, bool built_in) {
  const TableDefinition& definition = schema.definition();
  const std::int64_t retention =
      definition.ttl.count() == 0 ? 0 : std::max(definition.ttl, definition.grace).count();
  return table_in(database.run(R"sql(
    INSERT INTO wide_tables (name, definition, first_retention_seconds, first_ttl_seconds, built_in)
    VALUES ($1, $2, $3, $4, $5) RETURNING )sql" +
                                   table_columns,
                               definition.name, definition_form(definition), retention,
                               definition.ttl.count(), built_in)[0]);
}

Table update(Database& database, const Table& table, const Schema& schema) {
  return table_in(database.run(R"sql(
    UPDATE wide_tables SET definition = $2, revision = revision + 1 WHERE id = $1
    RETURNING )sql" + table_columns,
                               table.id, definition_form(schema.definition()))[0]);
}

bool has_cassandra_table(Database& database, const std::string& name) {
  return !database.run("SELECT FROM wide_tables WHERE cassandra_table = $1", name).empty();
}

void set_cassandra_table(Database& database, Table& table, const std::string& name) {
  database.run("UPDATE wide_tables SET cassandra_table = nullif($2, '') WHERE id = $1", table.id,
               name);
  table.cassandra_table = name;
}

bool mark_written_directly(Database& database, const Table& table) {
  bool marked = false;
  database.transaction([&] {
    lock(database);
    marked = !database
                  .run(R"sql(
      UPDATE wide_tables SET written_directly = true WHERE id = $1 AND NOT retired RETURNING id
    )sql",
                       table.id)
                  .empty();
  });
  return marked;
}

void retire(Database& database, const Table& table) {
  database.run("UPDATE wide_tables SET retired = true WHERE id = $1", table.id);
  remove_cursor(database, table);
}

bool hold(Database& database, const Table& retired) {
  return !database.run("SELECT FROM wide_tables WHERE id = $1 FOR UPDATE SKIP LOCKED", retired.id)
              .empty();
}

void forget(Database& database, const Table& retired) {
  database.run("DELETE FROM wide_move_changes WHERE table_id = $1", retired.id);
  database.run("DELETE FROM wide_tables WHERE id = $1 AND retired", retired.id);
}

void settle_cursor(Database& database, const Table& table) {
  if (!table.schema.has_feed_from(FactSource::event)) {
    remove_cursor(database, table);
    return;
  }
  database.run("INSERT INTO outbox_readers SELECT $1, head FROM journal ON CONFLICT DO NOTHING",
               reader_name(table));
}

void rewind_cursor(Database& database, const Table& table) {
  database.run(R"sql(
    UPDATE wide_tables SET revision = revision + 1, backfill_to = (SELECT head FROM journal),
                           skipped_events = 0, last_skip = NULL
    WHERE id = $1
  )sql",
               table.id);
  database.run("UPDATE outbox_readers SET position = $2 WHERE name = $1", reader_name(table),
               hold_retention_horizon(database).position);
}

bool outbox_is_whole(Database& database) {
  return hold_retention_horizon(database).position == 0;
}

}  // namespace catalogue
}  // namespace ordercast::tables
