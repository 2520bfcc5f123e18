#include "app/tables/tables_command.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "app/service/read_setting.hpp"
#include "app/tables/cassandra_options.hpp"
#include "app/tables/move_command.hpp"
#include "app/tables/plan_report.hpp"
#include "domain/tables/invalid_input.hpp"
#include "persistence/tables/cassandra/cql.hpp"
#include "persistence/tables/json/feed_mapping.hpp"
#include "web/http/fields.hpp"
#include "web/tables/definition_json.hpp"

namespace ordercast::tables {
namespace {

// A zero stands for an option that was not given.
struct PlanOptions {
  std::string file;
  double keys = 0;
  double rows_per_second = 0;
  double hottest_key_rows_per_second = 0;
  double row_bytes = 0;
  double cells_per_row = 0;
  double query_rows = Workload().query_rows;
  double query_seconds = 0;
  double horizon_days = Workload().horizon_days;
  double replication_factor = Replication().factor;
  std::string read_level{name_of(Replication().read)};
  std::string write_level{name_of(Replication().write)};
  std::string keyspace = CassandraSettings().keyspace;
  // What Cassandra calls it unless told otherwise.
  std::string datacenter = "datacenter1";
};

Schema schema_in_file(const std::string& path) {
  std::ifstream file(path);
  std::ostringstream text;
  if (!(text << file.rdbuf())) throw std::runtime_error("cannot read a definition from " + path);
  try {
    // A file's name need not be one that a table could have.
    Schema schema(definition_in("table", parse_body(text.str())));
    const FeedMapping checked(schema);
    return schema;
  } catch (const InvalidInput& refusal) {
    throw std::runtime_error(fmt::format("{}: {} {}", path, refusal.pointer, refusal.what()));
  } catch (const Problem& problem) {
    throw std::runtime_error(fmt::format("{}: {}", path, problem.detail));
  }
}

std::string as_identifier(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name.substr(0, limits::table_name_bytes);
}

double positive(const char* option, double value) {
  if (value > 0 && std::isfinite(value)) return value;
  throw std::runtime_error(fmt::format("--{} needs a number above zero", option));
}

std::optional<double> positive_if_given(const char* option, double value) {
  return value == 0 ? std::nullopt : std::optional(positive(option, value));
}

Workload workload_in(const PlanOptions& given) {
  return {.keys = std::ceil(positive("keys", given.keys)),
          .rows_per_second = positive("rows-per-second", given.rows_per_second),
          .hottest_key_rows_per_second =
              positive_if_given("hottest-key-rows-per-second", given.hottest_key_rows_per_second),
          .row_bytes = positive_if_given("row-bytes", given.row_bytes),
          .cells_per_row = positive_if_given("cells-per-row", given.cells_per_row),
          .query_rows = positive("query-rows", given.query_rows),
          .query_seconds = positive_if_given("query-seconds", given.query_seconds),
          .horizon_days = positive("horizon-days", given.horizon_days)};
}

Replication replication_in(const PlanOptions& given) {
  const int factor = replication_factor_in("--replication-factor", given.replication_factor);
  try {
    return {factor, named<Consistency>(given.read_level), named<Consistency>(given.write_level)};
  } catch (const InvalidValue& refusal) {
    throw std::runtime_error(fmt::format("--read-level and --write-level {}", refusal.what()));
  }
}

int plan(const PlanOptions& given) {
  const Schema schema = schema_in_file(given.file);
  const Replication replication = replication_in(given);
  const Plan plan = plan_table(schema, workload_in(given));
  read_setting("--cassandra-keyspace", [&] { require_identifier(given.keyspace); });
  const std::string name = std::filesystem::path(given.file).stem().string();
  fmt::print("{}: ", name);
  print_plan(schema, plan);
  print_replication(replication, plan);
  fmt::print("\nOn Cassandra:\n\n{};\n\n{};\n",
             create_keyspace_cql(given.keyspace, given.datacenter, replication.factor),
             CqlTable(schema, given.keyspace + '.' + as_identifier(name)).create());
  return 0;
}

}  // namespace
}  // namespace ordercast::tables

namespace ordercast {

void add_tables_command(Subcommand root) {
  const auto given = std::make_shared<tables::PlanOptions>();
  Subcommand command = root.add_subcommand("tables", "Work with wide tables");
  add_move_command(command);
  command.add_subcommand("plan", "Size a table and show its CQL; needs no service")
      .argument("file", given->file, "The definition, as PUT /v1/tables/NAME takes it")
      .option("keys", given->keys, "Distinct partition keys, such as devices (required)")
      .option("rows-per-second", given->rows_per_second, "For all keys together (required)")
      .option("hottest-key-rows-per-second", given->hottest_key_rows_per_second,
              "For the busiest key; by default the average")
      .option("row-bytes", given->row_bytes, "By default estimated from the columns")
      .option("cells-per-row", given->cells_per_row, "By default every column, and 4 for a map")
      .option("query-rows", given->query_rows, "How many of its latest rows a key is asked for")
      .option("query-seconds", given->query_seconds, "Or the span of time that a query covers")
      .option("horizon-days", given->horizon_days, "How far to look ahead without a TTL")
      .option("replication-factor", given->replication_factor, "Copies of each partition")
      .option("read-level", given->read_level, "ONE, LOCAL_ONE, QUORUM, LOCAL_QUORUM or ALL")
      .option("write-level", given->write_level, "The same for writes")
      .option("cassandra-keyspace", given->keyspace, "For the CQL")
      .option("cassandra-datacenter", given->datacenter, "For the CQL")
      .run([given] { return tables::plan(*given); });
}

}  // namespace ordercast
