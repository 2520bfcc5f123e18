#pragma once

#include <functional>

#include "persistence/database/database.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/tables/cassandra/settings.hpp"

// Moving a table from PostgreSQL to Cassandra while it is in use. Both calls keep other moves of
// the table out for as long as `database` stays connected.
namespace ordercast::tables {

struct MoveProgress {
  enum class Phase { copying, verifying, catching_up, done };

  Phase phase = Phase::copying;
  // In this phase, earlier runs included. At the end, the rows that were verified.
  std::int64_t rows = 0;
  // An estimate.
  std::int64_t total_rows = 0;
  // KEYSPACE.TABLE
  std::string cassandra_table;
};

// Copies every row, reads each back and compares it, does the same for the rows that were written
// meanwhile, and then switches the table over. It goes on from where an earlier call ended.
void move_to_cassandra(Database& database, const CassandraSettings& settings, std::string_view name,
                       const std::function<void(const MoveProgress&)>& report,
                       const Clock& clock = system_time);

// Leaves the table in PostgreSQL, and drops what was copied.
void cancel_move(Database& database, const CassandraSettings& settings, std::string_view name);

}  // namespace ordercast::tables
