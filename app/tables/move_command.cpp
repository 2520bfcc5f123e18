#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"
#include "app/cli/progress.hpp"
#include "app/commands.hpp"
#include "app/service/storage.hpp"
#include "app/tables/cassandra_options.hpp"
#include "persistence/tables/move/table_move.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast {
namespace {

using tables::MoveProgress;

struct MoveOptions {
  std::string table;
  StorageSettings storage;
  CassandraOptions cassandra;
  bool cancels = false;
  bool prints_json = false;
};

std::string line_for(const MoveProgress& step) {
  switch (step.phase) {
    case MoveProgress::Phase::copying:
      return fmt::format("copied {} of about {} rows", step.rows, step.total_rows);
    case MoveProgress::Phase::verifying:
      return fmt::format("verified {} of {} rows", step.rows, step.total_rows);
    default:
      return fmt::format("copied and verified {} changes made meanwhile", step.rows);
  }
}

// Returns the last step.
MoveProgress move_with_progress(Database& database, const tables::CassandraSettings& cassandra,
                                const std::string& table) {
  ProgressLines progress;
  MoveProgress last{.phase = MoveProgress::Phase::done};
  tables::move_to_cassandra(database, cassandra, table, [&](const MoveProgress& step) {
    const bool is_new_phase = std::exchange(last, step).phase != step.phase;
    if (step.phase == MoveProgress::Phase::done) return;
    is_new_phase ? progress.announce(line_for(step)) : progress.note(line_for(step));
  });
  return last;
}

void report_move(const MoveOptions& given, const MoveProgress& end) {
  if (given.prints_json) {
    return print_json(nlohmann::json{{"table", given.table},
                                     {"store", "cassandra"},
                                     {"cassandra_table", end.cassandra_table},
                                     {"verified_rows", end.rows}});
  }
  if (end.rows > 0) fmt::print("{} rows are verified\n", end.rows);
  fmt::print("the table is in Cassandra, as {}\n", end.cassandra_table);
}

void report_cancellation(const MoveOptions& given) {
  given.prints_json ? print_json(nlohmann::json{{"table", given.table}, {"store", "postgresql"}})
                    : fmt::print("the move is cancelled, and the table stays in PostgreSQL\n");
}

ExitCode move_table(const MoveOptions& given) {
  const tables::CassandraSettings cassandra = given.cassandra.checked();
  if (cassandra.nodes.empty()) throw std::runtime_error("--cassandra must say where to move it");
  const Storage storage(given.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  try {
    if (given.cancels) {
      tables::cancel_move(database, cassandra, given.table);
      report_cancellation(given);
    } else {
      report_move(given, move_with_progress(database, cassandra, given.table));
    }
  } catch (const tables::StoreUnavailable& failure) {
    throw OutOfReach(
        fmt::format("{}. The same command goes on from where this one ended", failure.what()));
  }
  return ExitCode::done;
}

}  // namespace

void add_move_command(Subcommand tables) {
  const auto given = std::make_shared<MoveOptions>();
  Subcommand command = tables.add_subcommand(
      "move", "Move a table to Cassandra; start the service with --cassandra first",
      {"tables move order_history_by_customer --cassandra 127.0.0.1"});
  command.argument("TABLE", given->table, "Its name; it may be in use, and built in");
  given->storage.add_options_to(command);
  given->cassandra.add_options_to(command);
  command.flag("cancel", given->cancels, "Give up an unfinished move, and drop its copy")
      .json_flag(given->prints_json)
      .run([given] { return move_table(*given); });
}

}  // namespace ordercast
