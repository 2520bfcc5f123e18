#include "app/service/storage.hpp"

#include "persistence/database/migrate.hpp"

namespace ordercast {

void StorageSettings::add_options_to(Subcommand& command) {
  command.option("database-url", database_url, "A PostgreSQL server to use")
      .option("data-dir", data_dir, "Where the private PostgreSQL lives if there is no URL");
}

Storage::Storage(const StorageSettings& settings, Purpose purpose) : url_(settings.database_url) {
  if (url_.empty()) {
    const bool must_exist = purpose == Purpose::inspect || purpose == Purpose::back_up;
    if (must_exist && !PrivatePostgres::exists_in(settings.data_dir)) {
      throw std::runtime_error("there is no database in " + settings.data_dir +
                               "; pass --data-dir or --database-url");
    }
    using IfRunning = PrivatePostgres::IfRunning;
    const bool is_exclusive = purpose == Purpose::serve || purpose == Purpose::restore;
    server_.emplace(settings.data_dir, is_exclusive ? IfRunning::refuse : IfRunning::join);
    url_ = server_->url();
  }
  if (purpose == Purpose::back_up || purpose == Purpose::restore) return;
  Database database(url_);
  try {
    purpose == Purpose::inspect ? require_current_schema(database) : migrate(database);
  } catch (const DatabaseError& error) {
    throw std::runtime_error(std::string("cannot use the database: ") + error.what());
  }
}

}  // namespace ordercast
