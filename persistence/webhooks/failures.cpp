#include "persistence/webhooks/failures.hpp"

#include "persistence/database/combined_statement.hpp"

namespace ordercast {
namespace {

// From the columns (position, attempts, next_attempt_at, error, failed_at).
Failure failure_in(Row& row) {
  return {row.integer(0), int(row.integer(1)),
          row.is_null(2) ? std::nullopt : std::optional(row.time(2)), row.take(3), row.time(4)};
}

}  // namespace

void save_failures(Database& database, const std::string& endpoint_id,
                   const FailureChanges& changes) {
  if (changes.empty()) return;
  Columns held;
  SqlArray freed;
  for (const auto& [key, failure] : changes) {
    if (failure) {
      held.add_row(key, failure->position, failure->attempts, failure->next_attempt_at,
                   failure->error, failure->failed_at);
    } else {
      freed.add(key);
    }
  }
  CombinedStatement statement;
  statement.add_rows(R"sql(
    INSERT INTO webhook_failures
      (ordering_key, position, attempts, next_attempt_at, error, failed_at, endpoint_id)
    SELECT unnest(?::text[]), unnest(?::bigint[]), unnest(?::integer[]), unnest(?::timestamptz[]),
           unnest(?::text[]), unnest(?::timestamptz[]), ?::uuid
    ON CONFLICT (endpoint_id, ordering_key) DO UPDATE
    SET position = excluded.position, attempts = excluded.attempts, error = excluded.error,
        next_attempt_at = excluded.next_attempt_at, failed_at = excluded.failed_at
  )sql",
                     held, endpoint_id);
  statement.run(
      database,
      "DELETE FROM webhook_failures WHERE endpoint_id = ? AND ordering_key = ANY(?::text[])",
      endpoint_id, freed);
}

std::optional<Failure> find_failure(Database& database, const std::string& endpoint_id,
                                    const std::string& key) {
  Rows rows = database.run(R"sql(
    SELECT position, attempts, next_attempt_at, error, failed_at FROM webhook_failures
    WHERE endpoint_id = $1 AND ordering_key = $2
  )sql",
                           endpoint_id, key);
  return rows.empty() ? std::nullopt : std::optional(failure_in(rows[0]));
}

std::vector<std::string> held_keys_among(Database& database, const std::string& endpoint_id,
                                         const std::vector<std::string>& keys) {
  std::vector<std::string> held;
  for (Row& row : database.run(R"sql(
    SELECT ordering_key FROM webhook_failures
    WHERE endpoint_id = $1 AND ordering_key = ANY($2::text[])
  )sql",
                               endpoint_id, SqlArray::of(keys))) {
    held.push_back(row.take(0));
  }
  return held;
}

std::vector<std::pair<std::string, Failure>> soonest_failures(Database& database,
                                                              const std::string& endpoint_id,
                                                              Position read_position,
                                                              std::size_t limit) {
  std::vector<std::pair<std::string, Failure>> failures;
  for (Row& row : database.run(R"sql(
    SELECT position, attempts, next_attempt_at, error, failed_at, ordering_key
    FROM webhook_failures
    WHERE endpoint_id = $1 AND next_attempt_at IS NOT NULL AND position - 1 <= $2
    ORDER BY next_attempt_at LIMIT $3
  )sql",
                               endpoint_id, read_position, limit)) {
    failures.emplace_back(row.take(5), failure_in(row));
  }
  return failures;
}

bool has_failures(Database& database, const std::string& endpoint_id) {
  return !database.run("SELECT 1 FROM webhook_failures WHERE endpoint_id = $1 LIMIT 1", endpoint_id)
              .empty();
}

FailureCounts count_failures(Database& database, const std::string& endpoint_id) {
  const Row counts = database.run(R"sql(
    SELECT count(next_attempt_at), count(*) - count(next_attempt_at)
    FROM webhook_failures WHERE endpoint_id = $1
  )sql",
                                  endpoint_id)[0];
  return {counts.integer(0), counts.integer(1)};
}

std::vector<DeadLetter> list_dead_letters(Database& database, const std::string& endpoint_id,
                                          Position after, std::size_t limit) {
  std::vector<DeadLetter> letters;
  for (Row& row : database.run(R"sql(
    SELECT position, attempts, next_attempt_at, error, failed_at, event_id, event_type, ordering_key
    FROM webhook_failures JOIN outbox USING (position, ordering_key)
    WHERE endpoint_id = $1 AND next_attempt_at IS NULL AND position > $2
    ORDER BY position LIMIT $3
  )sql",
                               endpoint_id, after, limit)) {
    letters.push_back({row.take(5), row.take(6), row.take(7), failure_in(row)});
  }
  return letters;
}

std::int64_t release_dead_letters(Database& database, const std::string& endpoint_id,
                                  Verdict verdict, const std::optional<std::string>& event_id,
                                  Time now) {
  return database
      .run(R"sql(
    WITH released AS (
      UPDATE webhook_failures AS failure
      SET position = position + $2::boolean::integer, attempts = 0, next_attempt_at = $4
      WHERE endpoint_id = $1 AND next_attempt_at IS NULL AND ($3::text IS NULL
        OR $3 = (SELECT event_id FROM outbox WHERE outbox.position = failure.position))
      RETURNING 1)
    SELECT count(*) FROM released
  )sql",
           endpoint_id, verdict == Verdict::discard, event_id, now)[0]
      .integer(0);
}

}  // namespace ordercast
