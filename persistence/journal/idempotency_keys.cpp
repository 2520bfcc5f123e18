#include "persistence/journal/idempotency_keys.hpp"

#include "persistence/journal/line_times.hpp"

namespace ordercast {

void add_idempotency_keys(CombinedStatement& statement, const std::vector<KeyWrite>& writes) {
  LineColumns inserts;
  Columns updates;
  for (const KeyWrite& write : writes) {
    const IdempotencyRecord& record = write.record;
    const auto insert = [&](const auto& status, const auto& body) {
      inserts.add_row(record.key, record.fingerprint, record.subject_id,
                      microseconds_of(record.expires_at), status, body);
    };
    if (!write.is_new) {
      updates.add_row(record.key, record.answer->status, record.answer->body);
    } else if (record.answer) {
      insert(record.answer->status, record.answer->body);
    } else {
      insert(std::nullopt, std::nullopt);
    }
  }
  statement.add_rows(R"sql(
    INSERT INTO idempotency_keys (key, fingerprint, subject_id, expires_at, status, body)
    SELECT unnest(lines(?)), unnest(lines(?)), unnest(lines(?)), time_at(unnest(lines(?))),
           unnest(lines(?))::integer, unnest(lines(?))
  )sql",
                     inserts);
  statement.add_rows(R"sql(
    UPDATE idempotency_keys SET status = answer.status, body = answer.body
    FROM unnest(?::text[], ?::integer[], ?::text[]) AS answer (key, status, body)
    WHERE idempotency_keys.key = answer.key
  )sql",
                     updates);
}

std::vector<IdempotencyRecord> find_idempotency_keys(Database& database,
                                                     const std::vector<std::string>& keys) {
  std::vector<IdempotencyRecord> records;
  // The subquery lets the plan be kept.
  for (Row& row : database.run(R"sql(
    SELECT key, fingerprint, subject_id, expires_at, status, body
    FROM idempotency_keys WHERE key = ANY((SELECT $1::text[])::text[])
  )sql",
                               SqlArray::of(keys))) {
    records.push_back({row.take(0), row.take(1), row.take(2), row.time(3)});
    if (!row.is_null(4)) records.back().answer = {int(row.integer(4)), row.take(5)};
  }
  return records;
}

std::vector<std::string> list_idempotency_keys(Database& database, const std::string& after,
                                               std::size_t limit) {
  std::vector<std::string> keys;
  for (Row& row : database.run(
           "SELECT key FROM idempotency_keys WHERE key > $1 ORDER BY key LIMIT $2", after, limit)) {
    keys.push_back(row.take(0));
  }
  return keys;
}

void delete_expired_idempotency_keys(Database& database, Time now, std::size_t limit) {
  database.run(R"sql(
    DELETE FROM idempotency_keys WHERE key = ANY(ARRAY(
      SELECT key FROM idempotency_keys WHERE expires_at <= $1 ORDER BY expires_at LIMIT $2))
  )sql",
               now, limit);
}

}  // namespace ordercast
