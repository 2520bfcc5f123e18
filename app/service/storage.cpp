#include "app/service/storage.hpp"

#include <fmt/core.h>

#include "persistence/database/connection_options.hpp"
#include "persistence/database/migrate.hpp"

namespace ordercast {
namespace {

void require_connection(Database& database) {
  try {
    connection_options(database.url());
  } catch (const DatabaseError& error) {
    throw std::runtime_error(fmt::format("--database-url: {}", error.what()));
  }
  try {
    database.run_script("SELECT");
  } catch (const DatabaseError& error) {
    throw OutOfReach(fmt::format(
        "cannot use the database: {}; check --database-url, and that PostgreSQL is running",
        error.what()));
  }
}

}  // namespace

void StorageSettings::add_options_to(Subcommand& command) {
  command.option("database-url URL", database_url, "A PostgreSQL server to use")
      .option("data-dir DIR", data_dir, "Or the private PostgreSQL's folder");
}

Storage::Storage(const StorageSettings& settings, Purpose purpose) : url_(settings.database_url) {
  if (url_.empty()) open_private_server(settings.data_dir, purpose);
  Database database(url_);
  require_connection(database);
  if (purpose == Purpose::back_up || purpose == Purpose::restore) return;
  try {
    purpose == Purpose::inspect ? require_current_schema(database) : migrate(database);
  } catch (const DatabaseError& error) {
    constexpr std::string_view insufficient_privilege = "42501";
    throw std::runtime_error(fmt::format(
        "cannot use the database: {}{}", error.what(),
        error.sqlstate == insufficient_privilege ? "; connect as the database's owner" : ""));
  }
}

void Storage::open_private_server(const std::string& folder, Purpose purpose) {
  using IfRunning = PrivatePostgres::IfRunning;
  const bool must_exist = purpose == Purpose::inspect || purpose == Purpose::back_up;
  const bool is_exclusive = purpose == Purpose::serve || purpose == Purpose::restore;
  try {
    if (must_exist && !PrivatePostgres::exists_in(folder)) {
      throw std::runtime_error("there is no database in " + folder +
                               "; pass --data-dir, --database-url or --config");
    }
    url_ = server_.emplace(folder, is_exclusive ? IfRunning::refuse : IfRunning::join).url();
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot use the folder {}: {}; run as its owner, or choose another --data-dir",
                    folder, error.code().message()));
  }
}

}  // namespace ordercast
