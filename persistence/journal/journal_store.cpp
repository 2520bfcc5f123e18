#include "persistence/journal/journal_store.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/journal/idempotency_keys.hpp"
#include "persistence/journal/line_times.hpp"
#include "persistence/journal/parked_reactions.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

void add_events(CombinedStatement& statement, const SharedEvents& events) {
  LineColumns columns;
  for (const SharedEvent& event : events) {
    columns.add_row(event->position, event->aggregate_version, microseconds_of(event->time),
                    event->id, event->correlation_id, event->causation_id, event->schema_version,
                    event->type, event->aggregate_type, event->aggregate_id, event->ordering_key,
                    event->traceparent, event->payload);
  }
  statement.add_rows(R"sql(
    INSERT INTO outbox (position, aggregate_version, occurred_at, event_id, correlation_id,
                        causation_id, schema_version, event_type, aggregate_type, aggregate_id,
                        ordering_key, traceparent, payload)
    SELECT unnest(lines(?))::bigint, unnest(lines(?))::bigint, time_at(unnest(lines(?))),
           unnest(lines(?)), unnest(lines(?)), unnest(lines(?)), unnest(lines(?))::integer,
           unnest(lines(?)), unnest(lines(?)), unnest(lines(?)), unnest(lines(?)),
           unnest(lines(?)), unnest(lines(?))
  )sql",
                     columns);
}

// A change replaces only the documents that it has.
void add_details(CombinedStatement& statement, const std::vector<OrderDetails>& details) {
  // One statement may write a row only once.
  std::map<OrderId, OrderDetails> latest;
  for (const OrderDetails& each : details) {
    OrderDetails& merged = latest.try_emplace(each.order_id, each).first->second;
    if (each.contact) merged.contact = each.contact;
    if (each.shipping_address) merged.shipping_address = each.shipping_address;
  }
  Columns columns;
  for (const auto& [id, each] : latest) columns.add_row(id, each.contact, each.shipping_address);
  statement.add_rows(R"sql(
    INSERT INTO order_details AS stored (order_id, contact, shipping_address)
    SELECT * FROM unnest(?::uuid[], ?::json[], ?::json[])
    ON CONFLICT (order_id) DO UPDATE
    SET contact = coalesce(excluded.contact, stored.contact),
        shipping_address = coalesce(excluded.shipping_address, stored.shipping_address)
  )sql",
                     columns);
}

class PostgresSideStore final : public SideStore {
 public:
  explicit PostgresSideStore(const std::string& url) : database_(url) {
    database_.set_patience(limits::writer_patience);
  }

  std::vector<StoredState> load_states(Kind kind, const std::vector<std::string>& ids) override {
    return ordercast::load_states(database_, kind, ids);
  }
  std::vector<IdempotencyRecord> find_keys(const std::vector<std::string>& keys) override {
    return find_idempotency_keys(database_, keys);
  }
  std::vector<std::string> list_keys(const std::string& after, std::size_t limit) override {
    return list_idempotency_keys(database_, after, limit);
  }
  std::vector<AggregateRef> overdue(Time now, std::size_t limit_per_kind) override {
    return overdue_aggregates(database_, now, limit_per_kind);
  }
  void delete_expired_keys(Time now, std::size_t limit) override {
    delete_expired_idempotency_keys(database_, now, limit);
  }

 private:
  Database database_;
};

class PostgresJournal final : public JournalStore {
 public:
  PostgresJournal(Database database, const Row& journal)
      : database_(std::move(database)),
        epoch_(journal.integer(0)),
        head_(journal.integer(1)),
        checkpoint_(journal.integer(2)),
        newest_mark_(head_) {}

  std::unique_ptr<SideStore> open_side_store() override {
    return std::make_unique<PostgresSideStore>(database_.url());
  }
  Position head() const override { return head_; }
  Position checkpoint() const override { return checkpoint_; }
  SharedEvents events_after(Position after, std::size_t limit) override {
    return ordercast::events_after(database_, after, limit);
  }

  std::set<HandledMark> marks_between(Position after, Position through) override {
    std::set<HandledMark> marks;
    for (Row& row : database_.run("SELECT position, handler FROM processed_events WHERE position > "
                                  "$1 AND position <= $2",
                                  after, through)) {
      marks.insert({row.integer(0), row.take(1)});
    }
    return marks;
  }

  void commit(const Batch& batch) override {
    CombinedStatement statement;
    add_aggregate_writes(statement, batch.aggregates.all());
    add_events(statement, batch.events);
    add_details(statement, batch.details);
    add_idempotency_keys(statement, batch.keys.all());
    add_parked_reactions(statement, batch.parked, batch.unparked);

    if (newest_mark_ > checkpoint_ && batch.checkpoint > checkpoint_) {
      statement.add("DELETE FROM processed_events WHERE position > ? AND position <= ?",
                    checkpoint_, batch.checkpoint);
    }
    Columns marks;
    for (const HandledMark& mark : batch.marks) {
      if (mark.position <= batch.checkpoint) continue;
      marks.add_row(mark.position, mark.handler);
      newest_mark_ = std::max(newest_mark_, mark.position);
    }
    statement.add_rows("INSERT INTO processed_events SELECT * FROM unnest(?::bigint[], ?::text[])",
                       marks);

    statement.run(database_, "SELECT advance_journal(?, ?, ?)", epoch_, batch.head,
                  batch.checkpoint);
    head_ = batch.head;
    checkpoint_ = batch.checkpoint;
  }

  void confirm_still_writer() override {
    if (database_.run("SELECT epoch FROM journal")[0].integer(0) != epoch_) {
      throw std::runtime_error("another process has become the writer");
    }
  }

 private:
  Database database_;
  std::int64_t epoch_;
  Position head_;
  Position checkpoint_;
  // No stored mark is newer than this.
  Position newest_mark_;
};

// Covers what idle_session_timeout does not: a writer that fell silent halfway through sending a
// statement. PostgreSQL shows and lets us end only sessions of our own role.
void end_session_of_silent_writer(Database& database) {
  database.run(R"sql(
    SELECT pg_terminate_backend(session.pid)
    FROM journal, pg_stat_get_activity(writer_pid) AS session
    WHERE session.backend_start = writer_started_at
      AND session.wait_event IN ('ClientRead', 'ClientWrite')
      AND session.state_change < now() - $1 * interval '1 s'
  )sql",
               limits::writer_lease.count());
}

}  // namespace

std::unique_ptr<JournalStore> try_become_writer(Database& database) {
  // The lock ends with the connection, and only after that connection's last statement has.
  if (!database.run("SELECT pg_try_advisory_lock(hashtext('ordercast writer'))")[0].boolean(0)) {
    end_session_of_silent_writer(database);
    return nullptr;
  }
  Database writer = std::exchange(database, Database(database.url()));
  writer.set_patience(limits::writer_patience);
  // A writer speaks at every tick, so the server ends the session of one that hangs or is cut off.
  writer.run_script(
      fmt::format("SET idle_session_timeout = '{}s'; SET plan_cache_mode = force_generic_plan",
                  limits::writer_lease.count()));
  // The default method takes an eighth of the time of committing an order of twenty lines.
  writer.run_script(R"sql(
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals)
  )sql");
  const Row journal = writer.run(R"sql(
    UPDATE journal
    SET epoch = epoch + 1, writer_pid = pg_backend_pid(),
        writer_started_at = (SELECT backend_start FROM pg_stat_get_activity(pg_backend_pid()))
    RETURNING epoch, head, checkpoint
  )sql")[0];
  return std::make_unique<PostgresJournal>(std::move(writer), journal);
}

}  // namespace ordercast
