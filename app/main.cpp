#include <cstdio>
#include <cstdlib>

#include <sys/resource.h>

#include "app/commands/commands.hpp"
#include "app/schemas/schemas_command.hpp"
#include "app/service/logging.hpp"
#include "app/stock/stock_command.hpp"
#include "app/tables/tables_command.hpp"

namespace {

void prepare_process() {
  ordercast::start_logging();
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

}  // namespace

int main(int argc, char** argv) {
  using namespace ordercast;
  prepare_process();
  return run_command_line(argc, argv, [](Subcommand root) {
    add_serve_command(root);
    add_demo_command(root);
    add_audit_command(root);
    add_actors_command(root);
    add_events_command(root);
    add_listen_command(root);
    add_backup_commands(root);
    add_keys_command(root);
    add_schemas_command(root);
    add_stock_command(root);
    add_tables_command(root);
  });
}
