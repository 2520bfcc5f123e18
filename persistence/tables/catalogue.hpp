#pragma once

#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"
#include "persistence/tables/table.hpp"

// Which tables exist, and how far their feeds have come. Nothing is cached, so every process on
// the database sees a change at once.
namespace ordercast::tables {

std::optional<Table> find_table(Database& database, std::string_view name);
std::vector<Table> tables_after(Database& database, std::string_view name, std::size_t limit);
std::vector<Table> tables_fed_by_records(Database& database);
// Tables that are deleted or rebuilt, and whose rows their store may still hold.
std::vector<Table> retired_tables(Database& database);

struct FeedCursor {
  Table table;
  Position position = 0;
};

// The tables that have a feed of events and have not yet taken the one at `head`.
std::vector<FeedCursor> feeds_behind(Database& database, Position head);

struct Skips {
  std::int64_t events = 0;
  std::optional<std::string> last;
};

// Does nothing if the table or its cursor has changed since the cursor was read.
void advance_feed(Database& database, const FeedCursor& cursor, Position to, const Skips& skips);

struct FeedProgress {
  Position position = 0;
  Position head = 0;
  // A backfill is under way while `position` is below this.
  Position backfill_to = 0;
  Skips skips;
};

// None for a table without a feed of events.
std::optional<FeedProgress> feed_progress(Database& database, const Table& table);

// The write time that the first request with this fingerprint was given.
Time pin_write_time(Database& database, const std::string& fingerprint, Time now);
void forget_old_write_times(Database& database, Time now);

// The steps of changing the catalogue, which WideTables puts together.
namespace catalogue {

// Makes changes take turns until the transaction ends.
void lock(Database& database);
std::size_t count(Database& database);
Table insert(Database& database, const Schema& schema, bool built_in);
Table update(Database& database, const Table& table, const Schema& schema);
// Retired tables count.
bool has_cassandra_table(Database& database, const std::string& name);
// An empty name takes it away.
void set_cassandra_table(Database& database, Table& table, const std::string& name);
// False if the table has been retired.
bool mark_written_directly(Database& database, const Table& table);
void retire(Database& database, const Table& table);
// Keeps others from forgetting it until the transaction ends. False if another is at it, or done.
bool hold(Database& database, const Table& retired);
void forget(Database& database, const Table& retired);

// Gives a table with a feed of events a cursor at the head, unless it has one, and takes away the
// cursor of a table without.
void settle_cursor(Database& database, const Table& table);
// Moves the cursor back to the oldest event that the outbox has.
void rewind_cursor(Database& database, const Table& table);
bool outbox_is_whole(Database& database);

}  // namespace catalogue
}  // namespace ordercast::tables
