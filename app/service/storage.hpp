#pragma once

#include <optional>
#include <string>

#include "app/cli/command_line.hpp"
#include "persistence/private_postgres/private_postgres.hpp"

namespace ordercast {

struct StorageSettings {
  std::string database_url;
  std::string data_dir = "ordercast-data";

  void add_options_to(Subcommand& command);
};

// The database that the settings name: the given server, or else the private one.
class Storage {
 public:
  enum class Purpose {
    // Creates and migrates it, and will not share the data folder.
    serve,
    // Creates and migrates it, beside a running service if there is one.
    change,
    // Takes it as it is, beside a running service if there is one.
    inspect,
    // The same, whatever the version of its schema.
    back_up,
    // Creates it without a schema, and will not share the data folder.
    restore,
  };

  Storage(const StorageSettings& settings, Purpose purpose);

  const std::string& url() const { return url_; }

 private:
  void open_private_server(const std::string& folder, Purpose purpose);

  std::optional<PrivatePostgres> server_;
  std::string url_;
};

}  // namespace ordercast
