#include "persistence/webhooks/attempt_log.hpp"

#include "domain/webhooks/limits.hpp"
#include "persistence/tables/each_row.hpp"
#include "persistence/webhooks/attempt_index.hpp"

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

Attempt attempt_in(const tables::Schema& schema, const tables::FoundRow& row) {
  const auto get = [&]<class Value>(const char* name, Value otherwise) {
    const tables::Value value = row.value(schema, name);
    return std::holds_alternative<Value>(value) ? std::get<Value>(value) : otherwise;
  };
  const std::string none;
  const std::int64_t zero = 0;
  return {.endpoint_id = get("endpoint_id", none),
          .time = get("time", Time()),
          .position = get("sequence", zero),
          .event_id = get("event_id", none),
          .event_type = get("event_type", none),
          .number = int(get("attempt", zero)),
          .result = {
              .status = int(get("status", zero)),
              .error = get("error", none),
              .duration = std::chrono::microseconds(std::int64_t(get("duration_ms", 0.0) * 1000))}};
}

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
  declare_attempt_index(tables, database);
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
  index_attempts(tables, database, attempts);
}

std::vector<Attempt> find_attempts(tables::WideTables& tables, Database& database,
                                   const std::string& endpoint_id,
                                   const std::set<Position>& positions) {
  const tables::Table table = tables::table_named(database, attempts_table);
  std::vector<Attempt> attempts;
  for (const auto& [from, to] : periods_of_attempts(tables, database, endpoint_id, positions)) {
    each_row(tables, database, table,
             {.key = {{"endpoint_id", endpoint_id}}, .from = from, .to = to},
             [&](const tables::FoundRow& row) {
               if (positions.contains(std::get<Position>(row.value(table.schema, "sequence")))) {
                 attempts.push_back(attempt_in(table.schema, row));
               }
               return true;
             });
  }
  return attempts;
}

}  // namespace ordercast
