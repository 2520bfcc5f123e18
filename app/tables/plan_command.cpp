#include <cmath>
#include <filesystem>

#include "app/cli/input_file.hpp"
#include "app/cli/output.hpp"
#include "app/commands.hpp"
#include "app/service/read_setting.hpp"
#include "app/tables/cassandra_options.hpp"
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
  double query_seconds = 0;
  double replication_factor = Replication().factor;
  std::string read_level{name_of(Replication().read)};
  std::string write_level{name_of(Replication().write)};
  std::string keyspace = CassandraSettings().keyspace;
  // What Cassandra calls it unless told otherwise.
  std::string datacenter = "datacenter1";
  bool prints_json = false;
};

Schema schema_in_file(const std::string& path) {
  const std::string text = read_input_file(path, ordercast::limits::body_bytes);
  try {
    // A file's name need not be one that a table could have.
    Schema schema(definition_in("table", parse_body(text)));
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
          .query_seconds = positive_if_given("query-seconds", given.query_seconds)};
}

Replication replication_in(const PlanOptions& given) {
  const int factor = replication_factor_in("--replication-factor", given.replication_factor);
  try {
    return {factor, named<Consistency>(given.read_level), named<Consistency>(given.write_level)};
  } catch (const InvalidValue& refusal) {
    throw std::runtime_error(fmt::format("--read-level and --write-level {}", refusal.what()));
  }
}

ExitCode plan(const PlanOptions& given) {
  const Schema schema = schema_in_file(given.file);
  const Replication replication = replication_in(given);
  const Plan plan = plan_table(schema, workload_in(given));
  read_setting("--cassandra-keyspace", [&] { require_identifier(given.keyspace); });
  const std::string name = std::filesystem::path(given.file).stem().string();
  const PlanReport report{
      name, schema, plan, replication,
      fmt::format("{};\n\n{};\n",
                  create_keyspace_cql(given.keyspace, given.datacenter, replication.factor),
                  CqlTable(schema, given.keyspace + '.' + as_identifier(name)).create())};
  given.prints_json ? print_json(plan_view(report)) : print_plan(report);
  return ExitCode::done;
}

}  // namespace
}  // namespace ordercast::tables

namespace ordercast {

void add_plan_command(Subcommand tables) {
  const auto given = std::make_shared<tables::PlanOptions>();
  tables
      .add_subcommand("plan", "Size a table and show its CQL; needs no service",
                      {"tables plan readings.json --keys 1000 --rows-per-second 200"})
      .argument("FILE", given->file, "The definition, as PUT /v1/tables/NAME takes it")
      .option("keys COUNT", given->keys, "Distinct partition keys, such as devices (required)")
      .option("rows-per-second RATE", given->rows_per_second, "For all keys together (required)")
      .option("hottest-key-rows-per-second RATE", given->hottest_key_rows_per_second,
              "For the busiest key; by default the average")
      .option("row-bytes BYTES", given->row_bytes, "By default estimated from the columns")
      .option("cells-per-row COUNT", given->cells_per_row,
              "By default every column, and 4 for a map")
      .option("query-seconds SECONDS", given->query_seconds,
              "What a query spans; by default a key's latest page")
      .option("replication-factor COUNT", given->replication_factor, "Copies of each partition")
      .option("read-level LEVEL", given->read_level, "ONE, LOCAL_ONE, QUORUM, LOCAL_QUORUM or ALL")
      .option("write-level LEVEL", given->write_level, "The same for writes")
      .option("cassandra-keyspace NAME", given->keyspace, "For the CQL")
      .option("cassandra-datacenter NAME", given->datacenter, "For the CQL")
      .json_flag(given->prints_json)
      .run([given] { return tables::plan(*given); });
}

}  // namespace ordercast
