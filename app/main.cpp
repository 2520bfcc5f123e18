#include <cstdio>
#include <cstdlib>

#include <sys/resource.h>

#include "app/commands.hpp"
#include "app/service/logging.hpp"

// jemalloc's settings. Its own thread returns the memory of a burst, and small caches keep the
// threads that then sleep from holding on to much of it.
extern "C" {
const char* malloc_conf =
    "background_thread:true,narenas:2,tcache_max:2048,tcache_nslots_small_max:64";
}

namespace ordercast {
namespace {

void prepare_process() {
  start_logging();
  // Scripts wait for lines such as the first key, also through a pipe.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // libpq would otherwise wait for ever. No other thread exists yet.
  setenv("PGCONNECT_TIMEOUT", "10", 0);  // NOLINT(concurrency-mt-unsafe)
  // Of several hosts in a URL, it takes the primary.
  setenv("PGTARGETSESSIONATTRS", "read-write", 0);  // NOLINT(concurrency-mt-unsafe)
  // The usual soft limit of 1,024 open files is far below limits::connections.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void add_commands(Subcommand root) {
  add_serve_command(root);
  add_demo_command(root);
  add_keys_commands(root);
  add_stock_commands(root);
  add_events_command(root);
  add_listen_command(root);
  add_actors_command(root);
  add_audit_command(root);
  add_backup_commands(root);
  add_schemas_commands(root);
  const Subcommand tables =
      root.add_subcommand("tables", "Plan, refill or move wide tables",
                          {"tables plan readings.json --keys 1000 --rows-per-second 200",
                           "tables rebuild order_history_by_customer"});
  add_plan_command(tables);
  add_replay_commands(tables);
  add_move_command(tables);
}

}  // namespace
}  // namespace ordercast

// NOLINTNEXTLINE(bugprone-exception-escape): what CLI11 throws outside parsing is a bug of ours.
int main(int argc, char** argv) {
  ordercast::prepare_process();
  return static_cast<int>(ordercast::run_command_line(argc, argv, ordercast::add_commands));
}
