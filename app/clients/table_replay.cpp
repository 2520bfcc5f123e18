#include <thread>

#include "app/cli/progress.hpp"
#include "app/clients/printing.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands.hpp"

namespace ordercast {
namespace {

struct ReplaySettings {
  ApiAddress service;
  std::string table;
  bool is_forced = false;
  bool prints_json = false;
};

// Starts a replay, and returns the table as it is afterwards.
nlohmann::json follow_replay(const ReplaySettings& settings, const std::string& action,
                             const nlohmann::json& body) {
  ServiceClient client(settings.service);
  const std::string path = "/v1/tables/" + escaped(settings.table);
  ProgressLines progress;
  for (auto table = client.call("POST", path + action, body);; table = client.get(path)) {
    const nlohmann::json& feed = table.at("feed");
    if (feed.is_null() || feed["backfill"].is_null() || feed["backfill"]["done"]) return table;
    progress.note(fmt::format("replayed {} of {} events", printable(feed["backfill"]["position"]),
                              printable(feed["backfill"]["target"])));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
}

void print_replay(const nlohmann::json& table) {
  fmt::print("{} has caught up.\n", printable(table["name"]));
  const nlohmann::json& feed = table["feed"];
  if (feed.is_null() || feed["skipped_events"] == 0) return;
  fmt::print("{} events did not fit. The last: {}\n", printable(feed["skipped_events"]),
             printable(feed["last_skip"]));
}

ExitCode replay(const ReplaySettings& settings, const std::string& action,
                const nlohmann::json& body) {
  const nlohmann::json table = follow_replay(settings, action, body);
  settings.prints_json ? print_json(table) : print_replay(table);
  return ExitCode::done;
}

}  // namespace

void add_replay_commands(Subcommand tables) {
  const auto settings = std::make_shared<ReplaySettings>();
  const auto add = [&](const std::string& name, const char* description) {
    Subcommand command =
        tables.add_subcommand(name, description, {"tables " + name + " order_history_by_customer"});
    add_service_options(command, settings->service);
    return command.argument("TABLE", settings->table, "Its name").json_flag(settings->prints_json);
  };
  add("backfill", "Replay the events over a table's rows, and wait for the end").run([settings] {
    return replay(*settings, "/backfills", nlohmann::json::object());
  });
  add("rebuild", "Empty a table, replay the events, and wait for the end")
      .flag("force", settings->is_forced, "Also if rows would be lost that no event brings back")
      .run([settings] { return replay(*settings, "/rebuilds", {{"force", settings->is_forced}}); });
}

}  // namespace ordercast
