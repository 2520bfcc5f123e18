#include "persistence/backup/backup.hpp"

#include <thread>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include "persistence/database/connection_options.hpp"
#include "persistence/database/database.hpp"
#include "persistence/private_postgres/postgres_process.hpp"
#include "persistence/system/crypto.hpp"

namespace ordercast {
namespace {

namespace fs = std::filesystem;

// The server's own version where it is installed: a newer tool can write what it does not know.
std::string tool_for(Database& database, const std::string& name) {
  const std::int64_t server = database.run("SHOW server_version_num")[0].integer(0) / 10'000;
  for (const std::string& version : {std::to_string(server), std::string()}) {
    if (auto path = find_postgres_program(name, version)) return *path;
  }
  throw std::runtime_error(
      fmt::format("{} is missing; install postgresql-client-{}", name, server));
}

// The tool shares the descriptor, so its offset shows how far the tool has come.
bool await_success(pid_t tool, const Descriptor& file, const FileProgress& report) {
  int status = -1;
  for (off_t furthest = 0; waitpid(tool, &status, WNOHANG) == 0;) {
    furthest = std::max(furthest, lseek(file.number(), 0, SEEK_CUR));
    report(furthest);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return status == 0;
}

// Runs with `file` as its descriptor `file_as`, and prints its own complaints. The password goes in
// a variable, as other users can read arguments.
bool run_tool(Database& database, std::vector<std::string> arguments, const Descriptor& file,
              int file_as, const FileProgress& report) {
  arguments[0] = tool_for(database, arguments[0]);
  std::vector<std::string> variables;
  std::string connection = "--dbname=";
  for (auto [keyword, value] : connection_options(database.url())) {
    if (keyword == "password") variables.push_back("PGPASSWORD=" + value);
    if (keyword.ends_with("password")) continue;
    boost::replace_all(value, "\\", "\\\\");
    boost::replace_all(value, "'", "\\'");
    connection += fmt::format("{}='{}' ", keyword, value);
  }
  arguments.insert(arguments.end(), {connection, "--no-password", "--no-owner", "--no-privileges"});
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    variables.emplace_back(*inherited);
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, file.number(), file_as);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0].c_str(), &actions, nullptr,
                                pointers_to(arguments).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 && await_success(child, file, report);
}

bool has_schema(Database& database) {
  return !database.run("SELECT to_regnamespace('ordercast')")[0].is_null(0);
}

}  // namespace

void back_up(const std::string& database_url, const fs::path& file, const FileProgress& report) {
  if (fs::exists(file) && !fs::is_regular_file(file)) {
    throw std::runtime_error(file.string() + " is not a file; name the file to write");
  }
  if (access(fs::absolute(file).parent_path().c_str(), W_OK) != 0) {
    throw std::runtime_error("cannot write " + file.string() +
                             "; choose a folder that you may write to");
  }
  Database database(database_url);
  if (!has_schema(database)) throw std::runtime_error("that database holds no ordercast data");
  const fs::path draft = file.string() + ".partial-" + to_hex(random_bytes(4));
  const Descriptor output(draft, O_CREAT | O_EXCL | O_WRONLY);
  if (!run_tool(database, {"pg_dump", "--schema=ordercast", "--format=custom", "--compress=1"},
                output, STDOUT_FILENO, report) ||
      fsync(output.number()) != 0) {
    fs::remove(draft);
    throw std::runtime_error("the backup failed, and " + file.string() + " is as it was");
  }
  fs::rename(draft, file);
  fsync(Descriptor(fs::absolute(file).parent_path(), O_DIRECTORY).number());
}

void restore(const std::string& database_url, const fs::path& file, const FileProgress& report) {
  const Descriptor input(file, O_RDONLY);
  Database database(database_url);
  if (has_schema(database)) {
    throw std::runtime_error(
        "that database already holds ordercast data; restore into a new --data-dir or an empty "
        "database");
  }
  if (!run_tool(database, {"pg_restore", "--single-transaction"}, input, STDIN_FILENO, report)) {
    throw std::runtime_error("nothing was restored; is " + file.string() + " a whole backup?");
  }
  if (!has_schema(database)) throw std::runtime_error(file.string() + " held no ordercast data");
  database.set_patience(limits::whole_database_patience);
  database.run_script("ANALYZE");
}

}  // namespace ordercast
