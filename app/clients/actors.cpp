#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/clients/service_client.hpp"
#include "app/commands/commands.hpp"

namespace ordercast {
namespace {

struct ActorsSettings {
  ApiAddress service;
  std::string kind;
  std::string id;
  std::string kind_filter;
  std::string search;
  std::string sort = "rate";
  std::string limit = "50";
  bool lists_stored = false;
  bool prints_json = false;
};

std::string escaped(const std::string& text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

void print_actor_rows(const nlohmann::json& actors) {
  fmt::print("{:19} {:36} {:8} {:>8} {:>9} {:>10} {:>8}\n", "KIND", "ID", "STATUS", "MAILBOX",
             "RATE/S", "BUSY MS", "RESTARTS");
  for (const nlohmann::json& actor : actors) {
    fmt::print("{:19} {:36} {:8} {:>8} {:>9.1f} {:>10.1f} {:>8}\n", printable(actor["kind"]),
               printable(actor["id"]), printable(actor["status"]), printable(actor["mailbox"]),
               actor["rate"].get<double>(), actor["busy_ms"].get<double>(),
               printable(actor["restarts"]));
  }
}

void print_actor_list(const nlohmann::json& list) {
  print_actor_rows(list["data"]);
  if (!list["next_cursor"].is_null())
    fmt::print("There are more; raise --limit or use --search.\n");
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
  if (actor["recent_messages"].empty()) return;
  fmt::print("\n{:27} {:22} {:>10} {:18} {}\n", "TIME", "MESSAGE", "MICROS", "OUTCOME", "SENDER");
  for (const nlohmann::json& message : actor["recent_messages"]) {
    const nlohmann::json& sender = message["sender"];
    fmt::print("{:27} {:22} {:>10.1f} {:18} {}{}\n", printable(message["time"]),
               printable(message["message"]), message["duration_us"].get<double>(),
               printable(message["outcome"]), printable(sender["kind"]),
               sender["id"].is_null() ? "" : ' ' + printable(sender["id"]));
  }
}

int show_actors(const ActorsSettings& settings) {
  const std::string& kind = settings.kind.empty() ? settings.kind_filter : settings.kind;
  const std::string path =
      settings.id.empty()
          ? fmt::format("?kind={}&search={}&sort={}&limit={}&stored={}", escaped(kind),
                        escaped(settings.search), escaped(settings.sort), escaped(settings.limit),
                        settings.lists_stored)
          : fmt::format("/{}/{}", escaped(kind), escaped(settings.id));
  HttpClient client;
  const nlohmann::json found =
      call_service(client, settings.service, "GET", "/v1/actors" + path, nullptr);
  if (settings.prints_json) {
    fmt::print("{}\n", found.dump());
  } else {
    settings.id.empty() ? print_actor_list(found) : print_actor(found);
  }
  return 0;
}

}  // namespace

void add_actors_command(Subcommand root) {
  const auto settings = std::make_shared<ActorsSettings>();
  Subcommand command = root.add_subcommand("actors", "List the actors, or show one");
  add_service_options(command, settings->service);
  command.optional_argument("KIND", settings->kind, "Such as order, inventory or journal")
      .optional_argument("ID", settings->id, "The actor to show")
      .option("kind", settings->kind_filter, "List only this kind")
      .option("search", settings->search, "Part of an id")
      .option("sort", settings->sort, "mailbox, rate, busy, restarts, trouble or id")
      .option("limit", settings->limit, "How many to list")
      .flag("stored", settings->lists_stored, "List the kind's stopped aggregates too")
      .flag("json", settings->prints_json, "Print the API's answer")
      .run([settings] { return show_actors(*settings); });
}

}  // namespace ordercast
