#include "persistence/backup/backup.hpp"

#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"
#include "app/cli/progress.hpp"
#include "app/commands.hpp"
#include "app/service/storage.hpp"

namespace ordercast {
namespace {

struct BackupSettings {
  StorageSettings storage;
  std::string file;
  bool prints_json = false;
};

ExitCode report_file(const BackupSettings& settings, const char* verb, const char* advice) {
  const std::uintmax_t bytes = std::filesystem::file_size(settings.file);
  if (settings.prints_json) {
    print_json(nlohmann::json{{"file", settings.file}, {"bytes", bytes}});
  } else {
    fmt::print("{} {} ({}). {}\n", verb, settings.file, sized(double(bytes)), advice);
  }
  return ExitCode::done;
}

ExitCode write_backup(const BackupSettings& settings) {
  const Storage storage(settings.storage, Storage::Purpose::back_up);
  back_up(storage.url(), settings.file,
          [progress = std::make_shared<ProgressLines>()](std::uintmax_t bytes) {
            progress->note("wrote " + sized(double(bytes)));
          });
  return report_file(settings, "Wrote",
                     "It holds customers' details and signing secrets, so keep it safe.");
}

ExitCode restore_backup(const BackupSettings& settings) {
  // Before a data folder is made for it.
  if (!std::filesystem::is_regular_file(settings.file)) {
    throw std::runtime_error("there is no file " + settings.file +
                             "; name one that `backup` wrote");
  }
  const std::uintmax_t size = std::filesystem::file_size(settings.file);
  const Storage storage(settings.storage, Storage::Purpose::restore);
  restore(storage.url(), settings.file,
          [progress = std::make_shared<ProgressLines>(), size](std::uintmax_t bytes) {
            progress->note(fmt::format("read {} of {}{}", sized(double(bytes)), sized(double(size)),
                                       bytes < size ? "" : "; building the indexes"));
          });
  return report_file(settings, "Restored",
                     "Stop the service that it came from before you serve this copy.");
}

}  // namespace

void add_backup_commands(Subcommand root) {
  const auto settings = std::make_shared<BackupSettings>();
  const auto add = [&](Subcommand command, auto action) {
    settings->storage.add_options_to(command);
    command.argument("FILE", settings->file, "The backup")
        .json_flag(settings->prints_json)
        .run([settings, action] { return action(*settings); });
  };
  add(root.add_subcommand("backup", "Save the database in a file, also while the service runs",
                          {"backup shop.backup"}),
      write_backup);
  add(root.add_subcommand("restore", "Load a backup into a new data folder or an empty database",
                          {"restore shop.backup --data-dir restored"}),
      restore_backup);
}

}  // namespace ordercast
