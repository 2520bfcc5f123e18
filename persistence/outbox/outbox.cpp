#include "persistence/outbox/outbox.hpp"

#include "persistence/outbox/retention.hpp"

namespace ordercast {
namespace {

const std::string select_events = R"sql(
  SELECT position, event_id, event_type, schema_version, aggregate_type, aggregate_id,
         aggregate_version, ordering_key, correlation_id, causation_id, traceparent,
         (extract(epoch FROM occurred_at) * 1000000)::bigint, payload
  FROM outbox
)sql";

SharedEvents events_in(const Rows& rows) {
  SharedEvents events;
  events.reserve(rows.size());
  for (const Row& row : rows) {
    events.push_back(keep_event({.position = row.integer(0),
                                 .id = row.text(1),
                                 .type = row.text(2),
                                 .schema_version = int(row.integer(3)),
                                 .aggregate_type = row.text(4),
                                 .aggregate_id = row.text(5),
                                 .aggregate_version = row.integer(6),
                                 .ordering_key = row.text(7),
                                 .correlation_id = row.text(8),
                                 .causation_id = row.text(9),
                                 .traceparent = row.cells[10],
                                 .time = Time(Time::duration(row.integer(11))),
                                 .payload = row.text(12)}));
  }
  return events;
}

// The horizon is read last: it moves before anything behind it is deleted.
SharedEvents whole_run_in(Database& database, Position after, const Rows& rows) {
  require_events_after(database, after);
  return events_in(rows);
}

}  // namespace

Position outbox_head(Database& database) {
  return database.run("SELECT head FROM journal")[0].integer(0);
}

std::string outbox_source(Database& database) {
  return database.run("SELECT 'urn:ordercast:' || source FROM journal")[0].text(0);
}

SharedEvents events_after(Database& database, Position after, std::size_t limit) {
  return whole_run_in(
      database, after,
      database.run(
          select_events + "WHERE position > $1 AND position <= $1 + $2::bigint ORDER BY position",
          after, limit));
}

SharedEvents events_at(Database& database, const std::vector<Position>& positions) {
  // The subquery lets the plan be kept.
  return events_in(database.run(
      select_events + "WHERE position = ANY((SELECT $1::bigint[])::bigint[]) ORDER BY position",
      SqlArray::of(positions)));
}

SharedEvents events_of_types(Database& database, const std::vector<std::string>& types,
                             Position after, Position through, std::size_t limit) {
  return whole_run_in(database, after,
                      database.run(select_events + R"sql(
    WHERE position > $1 AND position <= $2 AND event_type = ANY($3::text[])
    ORDER BY position LIMIT $4
  )sql",
                                   after, through, SqlArray::of(types), limit));
}

SharedEvents events_of_key(Database& database, const std::string& ordering_key,
                           const std::vector<std::string>& types, Position after, Position through,
                           std::size_t limit) {
  return events_in(database.run(select_events + R"sql(
    WHERE ordering_key = $1 AND position > $2 AND position <= $3
      AND event_type = ANY($4::text[]) AND event_type <> 'stock.reserved'
    ORDER BY position LIMIT $5
  )sql",
                                ordering_key, after, through, SqlArray::of(types), limit));
}

Position last_position_before(Database& database, Time time) {
  Position low = retention_horizon(database).position;
  for (Position high = outbox_head(database); low < high;) {
    const Position middle = low + (high - low + 1) / 2;
    if (database.run("SELECT 1 FROM outbox WHERE position = $1 AND occurred_at >= $2", middle, time)
            .empty()) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

void create_reader(Database& database, const std::string& name) {
  database.run("INSERT INTO outbox_readers VALUES ($1, 0) ON CONFLICT DO NOTHING", name);
}

Position lock_reader(Database& database, const std::string& name) {
  // A process that is paused must not keep the cursor from the others for ever.
  database.run_script("SET LOCAL idle_in_transaction_session_timeout = '30s'");
  return database.run("SELECT position FROM outbox_readers WHERE name = $1 FOR UPDATE", name)
      .at(0)
      .integer(0);
}

void move_reader(Database& database, const std::string& name, Position position) {
  database.run("UPDATE outbox_readers SET position = $2 WHERE name = $1", name, position);
}

void commit_without_flush(Database& database) {
  database.run_script("SET LOCAL synchronous_commit = off");
}

std::vector<ReaderProgress> reader_progress(Database& database) {
  std::vector<ReaderProgress> readers;
  for (Row& row : database.run(R"sql(
    SELECT 'saga', checkpoint, head - checkpoint FROM journal
    UNION ALL
    (SELECT name, position, head - position FROM outbox_readers, journal ORDER BY name)
  )sql")) {
    readers.push_back({row.take(0), row.integer(1), row.integer(2)});
  }
  return readers;
}

}  // namespace ordercast
