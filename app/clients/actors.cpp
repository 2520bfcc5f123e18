#include "app/clients/printing.hpp"
#include "app/clients/service_client.hpp"
#include "app/commands.hpp"

namespace ordercast {
namespace {

struct ActorsSettings {
  ApiAddress service;
  std::string kind;
  std::string id;
  std::string search;
  std::string sort = "rate";
  std::string limit = "50";
  bool lists_stored = false;
  bool prints_json = false;
};

std::string in_tenths(const nlohmann::json& number) {
  return fmt::format("{:.1f}", number.get<double>());
}

void print_actor_rows(const nlohmann::json& actors) {
  TextRows rows{{"KIND", "ID", "STATUS", "MAILBOX", "RATE/S", "BUSY MS", "RESTARTS"}};
  for (const nlohmann::json& actor : actors) {
    rows.push_back({printable(actor["kind"]), printable(actor["id"]), printable(actor["status"]),
                    printable(actor["mailbox"]), in_tenths(actor["rate"]),
                    in_tenths(actor["busy_ms"]), printable(actor["restarts"])});
  }
  print_table("<<<>>>>", rows);
}

void print_actor_list(const nlohmann::json& list) {
  print_actor_rows(list.at("data"));
  if (list["next_cursor"].is_null()) return;
  fmt::print(stderr, "There are more; raise --limit or use --search.\n");
}

void print_messages(const nlohmann::json& messages) {
  TextRows rows{{"TIME", "MESSAGE", "MICROS", "OUTCOME", "SENDER"}};
  for (const nlohmann::json& message : messages) {
    const nlohmann::json& sender = message["sender"];
    rows.push_back({printable(message["time"]), printable(message["message"]),
                    in_tenths(message["duration_us"]), printable(message["outcome"]),
                    printable(sender["kind"]) +
                        (sender["id"].is_null() ? "" : ' ' + printable(sender["id"]))});
  }
  fmt::print("\n");
  print_table("<<><<", rows);
}

void print_actor(const nlohmann::json& actor) {
  print_actor_rows(nlohmann::json::array({actor}));
  fmt::print("\nState{}:\n{}\n",
             actor["role"] == "aggregate" ? " at version " + printable(actor["version"]) : "",
             actor["state"].dump(2));
  for (const char* name : {"damage", "uncommitted", "current_message", "last_error", "paused_until",
                           "traced_until", "held_messages", "parked_reactions"}) {
    if (!actor[name].empty()) fmt::print("\n{}: {}\n", name, actor[name].dump(2));
  }
  if (!actor["recent_messages"].empty()) print_messages(actor["recent_messages"]);
}

ExitCode show_actors(const ActorsSettings& settings) {
  const std::string path =
      settings.id.empty()
          ? fmt::format("?kind={}&search={}&sort={}&limit={}&stored={}", escaped(settings.kind),
                        escaped(settings.search), escaped(settings.sort), escaped(settings.limit),
                        settings.lists_stored)
          : fmt::format("/{}/{}", escaped(settings.kind), escaped(settings.id));
  const nlohmann::json found = ServiceClient(settings.service).get("/v1/actors" + path);
  if (settings.prints_json) {
    print_json(found);
  } else {
    settings.id.empty() ? print_actor_list(found) : print_actor(found);
  }
  return ExitCode::done;
}

}  // namespace

void add_actors_command(Subcommand root) {
  const auto settings = std::make_shared<ActorsSettings>();
  Subcommand command =
      root.add_subcommand("actors", "List the actors, or show one",
                          {"actors --sort mailbox", "actors inventory", "actors inventory mug"});
  add_service_options(command, settings->service);
  command.optional_argument("KIND", settings->kind, "Such as order, inventory or journal")
      .optional_argument("ID", settings->id, "The actor to show")
      .option("search TEXT", settings->search, "Part of an id")
      .option("sort ORDER", settings->sort, "mailbox, rate, busy, restarts, trouble or id")
      .option("limit COUNT", settings->limit, "How many to list")
      .flag("stored", settings->lists_stored, "List the kind's stopped aggregates too")
      .json_flag(settings->prints_json)
      .run([settings] { return show_actors(*settings); });
}

}  // namespace ordercast
