#include "persistence/inspection/history.hpp"

#include "persistence/inspection/described_rows.hpp"

namespace ordercast {
namespace {

using namespace std::chrono_literals;

const std::string service_table = "service_telemetry";
const std::string kinds_table = "actor_telemetry_by_kind";
const std::string actors_table = "actor_state_by_kind";
const std::string commits_table = "commits_by_position";

constexpr auto telemetry_life = 14 * 24h;
constexpr Position positions_per_block = 10'000;

tables::TableDefinition alarm_history() {
  using enum tables::ValueType;
  return {
      .name = "alarms_by_kind",
      .columns = {{"kind", text},
                  {"time", timestamp},
                  {"sequence", bigint},
                  {"type", text},
                  {"subject", text},
                  {"detail", text}},
      .partition_key = {"kind"},
      .bucket = tables::Bucketing{"time", tables::BucketWidth::week},
      .clustering = {{"time", tables::Order::descending}, {"sequence", tables::Order::descending}},
      .ttl = 90 * 24h,
      .feeds = {{.type = "alarm.*",
                 .columns = {{"kind", "/data/kind"},
                             {"time", "/time"},
                             {"sequence", "/sequence"},
                             {"type", "/type"},
                             {"subject", "/data/subject"},
                             {"detail", "/data/detail"}}}}};
}

tables::TableDefinition commit_history() {
  tables::TableDefinition definition{.name = commits_table,
                                     .columns = tables::columns_of<CommitRecord>(),
                                     .partition_key = {"block"},
                                     .clustering = {{"last_position"}},
                                     .ttl = 7 * 24h};
  definition.columns.insert(definition.columns.begin(), {"block", tables::ValueType::bigint});
  return definition;
}

template <class Row>
void write_rows(tables::WideTables& tables, Database& database, const std::string& name,
                const std::vector<Row>& rows) {
  if (rows.empty()) return;
  const tables::Table table = tables::table_named(database, name);
  const tables::Stamp stamp = stamp_for(table.schema, tables.now(), tables.now());
  std::vector<tables::StoredRow> changes;
  for (const Row& row : rows) {
    tables::ColumnValues values = tables::values_of(row);
    if constexpr (std::same_as<Row, CommitRecord>) {
      values.emplace_back("block", row.last_position / positions_per_block);
    }
    changes.push_back(upsert_of(table.schema, stamp, std::move(values)));
  }
  tables.write(database, table, std::move(changes));
}

}  // namespace

void declare_history(tables::WideTables& tables, Database& database) {
  const tables::Clustering newest_first{"time", tables::Order::descending};
  tables.declare_built_in(database, {.name = service_table,
                                     .columns = tables::columns_of<ServiceSample>(),
                                     .partition_key = {"role"},
                                     .bucket = tables::Bucketing{"time"},
                                     .clustering = {newest_first},
                                     .ttl = telemetry_life});
  tables.declare_built_in(database, {.name = kinds_table,
                                     .columns = tables::columns_of<KindSample>(),
                                     .partition_key = {"kind"},
                                     .bucket = tables::Bucketing{"time"},
                                     .clustering = {newest_first, {"process"}},
                                     .ttl = telemetry_life});
  tables.declare_built_in(database, {.name = actors_table,
                                     .columns = tables::columns_of<ActorState>(),
                                     .partition_key = {"kind"},
                                     .clustering = {{"id"}},
                                     .ttl = 24h});
  tables.declare_built_in(database, alarm_history());
  tables.declare_built_in(database, commit_history());
}

void record_samples(tables::WideTables& tables, Database& database, const ServiceSample& service,
                    const std::vector<KindSample>& kinds, const std::vector<ActorState>& actors) {
  write_rows(tables, database, service_table, std::vector{service});
  write_rows(tables, database, kinds_table, kinds);
  write_rows(tables, database, actors_table, actors);
}

void record_commits(tables::WideTables& tables, Database& database,
                    const std::vector<CommitRecord>& commits) {
  write_rows(tables, database, commits_table, commits);
}

std::optional<CommitRecord> find_commit(tables::WideTables& tables, Database& database,
                                        Position position) {
  const tables::Table table = tables::table_named(database, commits_table);
  // A commit is filed under its last event, which may lie in the next block.
  for (const Position block :
       {position / positions_per_block, position / positions_per_block + 1}) {
    const tables::RowPage page =
        tables.query(database, table, {.key = {{"block", block}}, .from = position, .limit = 1});
    if (page.rows.empty()) continue;
    const auto value = [&](const char* name) { return page.rows[0].value(table.schema, name); };
    const CommitRecord commit{
        std::get<std::int64_t>(value("last_position")), std::get<std::int64_t>(value("events")),
        std::get<std::int64_t>(value("started_us")), std::get<double>(value("duration_ms"))};
    return commit.holds(position) ? std::optional(commit) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace ordercast
