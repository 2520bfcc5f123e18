#include "persistence/webhooks/attempt_log.hpp"

#include "domain/webhooks/limits.hpp"

namespace ordercast {
namespace {

// The places of the columns below.
enum AttemptColumn : std::size_t {
  endpoint_column,
  time_column,
  sequence_column,
  event_id_column,
  event_type_column,
  attempt_column,
  status_column,
  duration_column,
  error_column,
  reply_column,
};

}  // namespace

void declare_attempt_log(tables::WideTables& tables, Database& database) {
  using enum tables::ValueType;
  tables.declare_built_in(database, {.name = std::string(attempts_table),
                                     .columns = {{"endpoint_id", uuid},
                                                 {"time", timestamp},
                                                 {"sequence", bigint},
                                                 {"event_id", uuid},
                                                 {"event_type", text},
                                                 {"attempt", bigint},
                                                 {"status", bigint},
                                                 {"duration_ms", real},
                                                 {"error", text},
                                                 {"reply", text}},
                                     .partition_key = {"endpoint_id"},
                                     .bucket = tables::Bucketing{"time", tables::BucketWidth::hour},
                                     .clustering = {{"time"}, {"sequence"}, {"attempt"}},
                                     .ttl = limits::attempt_retention});
}

void log_attempts(tables::WideTables& tables, Database& database,
                  const std::vector<Attempt>& attempts) {
  const tables::Table table = tables::table_named(database, attempts_table);
  tables::RowBuilder row(table.schema, stamp_for(table.schema, attempts.back().time, tables.now()));
  std::vector<tables::StoredRow> rows;
  rows.reserve(attempts.size());
  for (const Attempt& attempt : attempts) {
    const AttemptResult& result = attempt.result;
    row.set(endpoint_column, attempt.endpoint_id);
    row.set(time_column, attempt.time);
    row.set(sequence_column, attempt.position);
    row.set(event_id_column, attempt.event_id);
    row.set(event_type_column, attempt.event_type);
    row.set(attempt_column, std::int64_t{attempt.number});
    row.set(duration_column, std::chrono::duration<double, std::milli>(result.duration).count());
    if (result.status != 0) row.set(status_column, std::int64_t{result.status});
    if (!result.error.empty()) row.set(error_column, result.error);
    if (!result.reply.empty()) row.set(reply_column, result.reply);
    rows.push_back(row.take_upsert());
  }
  tables.write(database, table, std::move(rows));
}

}  // namespace ordercast
