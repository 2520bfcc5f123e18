#include "app/service/storage.hpp"

#include "persistence/database/migrate.hpp"

namespace ordercast {

void StorageSettings::add_options_to(Subcommand& command) {
  command.option("database-url", database_url, "A PostgreSQL server to use")
      .option("data-dir", data_dir, "Where the private PostgreSQL lives if there is no URL");
}

Storage::Storage(const StorageSettings& settings, Purpose purpose) : url_(settings.database_url) {
  if (url_.empty()) {
    if (purpose == Purpose::inspect && !PrivatePostgres::exists_in(settings.data_dir)) {
      throw std::runtime_error("there is no database in " + settings.data_dir +
                               "; pass --data-dir or --database-url");
    }
    using IfRunning = PrivatePostgres::IfRunning;
    server_.emplace(settings.data_dir,
                    purpose == Purpose::serve ? IfRunning::refuse : IfRunning::join);
    url_ = server_->url();
  }
  Database database(url_);
  try {
    purpose == Purpose::inspect ? require_current_schema(database) : migrate(database);
  } catch (const DatabaseError& error) {
    throw std::runtime_error(std::string("cannot use the database: ") + error.what());
  }
}

}  // namespace ordercast
