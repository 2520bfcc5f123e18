#include "app/tables/move_command.hpp"

#include <fmt/core.h>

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
  bool cancel = false;
};

// A line for each phase, and then one a second.
class ProgressLines {
 public:
  void operator()(const MoveProgress& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (std::exchange(phase_, progress.phase) == progress.phase && now < next_line_) return;
    next_line_ = now + std::chrono::seconds(1);
    switch (progress.phase) {
      case MoveProgress::Phase::copying:
        return fmt::print("copied {} of about {} rows\n", progress.rows, progress.total_rows);
      case MoveProgress::Phase::verifying:
        return fmt::print("verified {} of {} rows\n", progress.rows, progress.total_rows);
      case MoveProgress::Phase::catching_up:
        return fmt::print("copied and verified {} changes made meanwhile\n", progress.rows);
      case MoveProgress::Phase::done:
        if (progress.rows > 0) fmt::print("{} rows are verified\n", progress.rows);
        return fmt::print("the table is in Cassandra, as {}\n", progress.cassandra_table);
    }
  }

 private:
  std::optional<MoveProgress::Phase> phase_;
  std::chrono::steady_clock::time_point next_line_;
};

int move_table(const MoveOptions& given) {
  const tables::CassandraSettings cassandra = given.cassandra.checked();
  if (cassandra.nodes.empty()) throw std::runtime_error("--cassandra must say where to move it");
  const Storage storage(given.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  if (given.cancel) {
    tables::cancel_move(database, cassandra, given.table);
    fmt::print("the move is cancelled, and the table stays in PostgreSQL\n");
    return 0;
  }
  try {
    tables::move_to_cassandra(database, cassandra, given.table, ProgressLines());
  } catch (const tables::StoreUnavailable& failure) {
    throw std::runtime_error(
        fmt::format("{}. The same command goes on from where this one ended", failure.what()));
  }
  return 0;
}

}  // namespace

void add_move_command(Subcommand tables) {
  const auto given = std::make_shared<MoveOptions>();
  Subcommand command = tables.add_subcommand(
      "move", "Move a table to Cassandra; start the service with --cassandra first");
  command.argument("table", given->table, "Its name; it may be in use, and built in");
  given->storage.add_options_to(command);
  given->cassandra.add_options_to(command);
  command.flag("cancel", given->cancel, "Give up an unfinished move, and drop its copy")
      .run([given] { return move_table(*given); });
}

}  // namespace ordercast
