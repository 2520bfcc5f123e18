#include "persistence/backup/backup.hpp"

#include <fmt/core.h>

#include "app/commands/commands.hpp"
#include "app/service/storage.hpp"

namespace ordercast {
namespace {

struct BackupSettings {
  StorageSettings storage;
  std::string file;
};

int write_backup(const BackupSettings& settings) {
  const Storage storage(settings.storage, Storage::Purpose::back_up);
  back_up(storage.url(), settings.file);
  fmt::print("Wrote {}. It holds customers' details and signing secrets, so keep it safe.\n",
             settings.file);
  return 0;
}

int restore_backup(const BackupSettings& settings) {
  // Before a data folder is made for it.
  if (!std::filesystem::is_regular_file(settings.file)) {
    throw std::runtime_error("there is no file " + settings.file);
  }
  const Storage storage(settings.storage, Storage::Purpose::restore);
  restore(storage.url(), settings.file);
  fmt::print("Restored {}. Stop the service that it came from before you serve this copy.\n",
             settings.file);
  return 0;
}

}  // namespace

void add_backup_commands(Subcommand root) {
  const auto settings = std::make_shared<BackupSettings>();
  const auto add = [&](const char* name, const char* description, auto action) {
    Subcommand command = root.add_subcommand(name, description);
    settings->storage.add_options_to(command);
    command.argument("FILE", settings->file, "The backup").run([settings, action] {
      return action(*settings);
    });
  };
  add("backup", "Save the database in a file, also while the service runs", write_backup);
  add("restore", "Load a backup into a new data folder or an empty database", restore_backup);
}

}  // namespace ordercast
