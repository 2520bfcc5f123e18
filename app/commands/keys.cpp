#include <thread>

#include "app/cli/output.hpp"
#include "app/commands.hpp"
#include "app/service/read_setting.hpp"
#include "app/service/storage.hpp"
#include "persistence/access/api_keys.hpp"
#include "persistence/forms/json_form.hpp"

namespace ordercast {
namespace {

struct KeySettings {
  StorageSettings storage;
  std::string name = "unnamed";
  std::string scope = "read";
  std::string id;
  bool prints_json = false;
};

ExitCode create_key(const KeySettings& settings) {
  const Label name = read_setting("--name", [&] { return Label(settings.name); });
  const Scope scope = read_setting("--scope", [&] { return enum_named<Scope>(settings.scope); });
  const Storage storage(settings.storage, Storage::Purpose::change);
  Database database(storage.url());
  const NewApiKey key = create_api_key(database, name, scope);
  if (settings.prints_json) {
    print_json(Json{{"id", key.id},
                    {"name", settings.name},
                    {"scope", settings.scope},
                    {"secret", key.secret}});
  } else {
    fmt::print(stderr, "Created key {} with the scope {}. It is shown only this once:\n", key.id,
               settings.scope);
    fmt::print("{}\n", key.secret);
  }
  return ExitCode::done;
}

ExitCode list_keys(const KeySettings& settings) {
  const Storage storage(settings.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  TextRows rows{{"ID", "SCOPE", "STATE", "CREATED", "NAME"}};
  Json views = Json::array();
  for (const ApiKey& key : list_api_keys(database)) {
    const char* state = key.is_revoked ? "revoked" : "active";
    rows.push_back({key.id, enum_name(key.scope), state, format_time(key.created_at), key.name});
    views.push_back({{"id", key.id},
                     {"scope", enum_name(key.scope)},
                     {"state", state},
                     {"created_at", format_time(key.created_at)},
                     {"name", key.name}});
  }
  settings.prints_json ? print_json(Json{{"data", views}}) : print_table("<<<<<", rows);
  return ExitCode::done;
}

ExitCode revoke_key(const KeySettings& settings) {
  const Uuid id =
      read_setting("ID, as `keys list` shows it,", [&] { return parse_uuid(settings.id); });
  const Storage storage(settings.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  if (!revoke_api_key(database, id)) {
    throw std::runtime_error("there is no such key; see `ordercast keys list`");
  }
  // Once this command has returned, no running service still trusts the key.
  std::this_thread::sleep_for(limits::api_key_cache_time);
  settings.prints_json ? print_json(Json{{"id", settings.id}, {"state", "revoked"}})
                       : fmt::print("Revoked {}\n", settings.id);
  return ExitCode::done;
}

}  // namespace

void add_keys_commands(Subcommand root) {
  const auto settings = std::make_shared<KeySettings>();
  const std::string creating = "keys create --name storefront --scope orders";
  Subcommand keys = root.add_subcommand("keys", "Manage API keys", {creating, "keys list"});
  const auto add = [&](Subcommand command, auto action) {
    settings->storage.add_options_to(command);
    command.json_flag(settings->prints_json).run([settings, action] { return action(*settings); });
    return command;
  };
  add(keys.add_subcommand("create", "Create a key and print it", {creating}), create_key)
      .option("name TEXT", settings->name, "What the key is for")
      .option("scope SCOPE", settings->scope, "read, orders or admin");
  add(keys.add_subcommand("list", "List the keys, without their secrets", {"keys list"}),
      list_keys);
  add(keys.add_subcommand("revoke", "Make a key stop working",
                          {"keys revoke 019b7e4c-52a1-7c3e-9d10-6f2b8a4e7c55"}),
      revoke_key)
      .argument("ID", settings->id, "The key's id, as `keys list` shows it");
}

}  // namespace ordercast
