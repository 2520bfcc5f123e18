#include <thread>

#include <fmt/core.h>

#include "app/commands/commands.hpp"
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
};

int create_key(const KeySettings& settings) {
  const Label name = read_setting("--name", [&] { return Label(settings.name); });
  const Scope scope = read_setting("--scope", [&] { return enum_named<Scope>(settings.scope); });
  const Storage storage(settings.storage, Storage::Purpose::change);
  Database database(storage.url());
  const NewApiKey key = create_api_key(database, name, scope);
  fmt::print(stderr, "Created key {} with the scope {}. It is shown only this once:\n", key.id,
             settings.scope);
  fmt::print("{}\n", key.secret);
  return 0;
}

int list_keys(const KeySettings& settings) {
  const Storage storage(settings.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  constexpr auto row = "{:36}  {:6}  {:7}  {:27}  {}\n";
  fmt::print(row, "ID", "SCOPE", "STATE", "CREATED", "NAME");
  for (const ApiKey& key : list_api_keys(database)) {
    fmt::print(row, key.id, enum_name(key.scope), key.is_revoked ? "revoked" : "active",
               format_time(key.created_at), key.name);
  }
  return 0;
}

int revoke_key(const KeySettings& settings) {
  const Uuid id =
      read_setting("ID, as `keys list` shows it,", [&] { return parse_uuid(settings.id); });
  const Storage storage(settings.storage, Storage::Purpose::inspect);
  Database database(storage.url());
  if (!revoke_api_key(database, id))
    throw std::runtime_error("there is no such key; see `keys list`");
  // Once this command has returned, no running service still trusts the key.
  std::this_thread::sleep_for(limits::api_key_cache_time);
  fmt::print("Revoked {}\n", settings.id);
  return 0;
}

}  // namespace

void add_keys_command(Subcommand root) {
  const auto settings = std::make_shared<KeySettings>();
  Subcommand keys = root.add_subcommand("keys", "Manage API keys");
  const auto add = [&](const char* name, const char* description, auto action) {
    Subcommand command = keys.add_subcommand(name, description);
    settings->storage.add_options_to(command);
    command.run([settings, action] { return action(*settings); });
    return command;
  };
  add("create", "Create a key and print it", create_key)
      .option("name", settings->name, "What the key is for")
      .option("scope", settings->scope, "read, orders or admin");
  add("list", "List the keys, without their secrets", list_keys);
  add("revoke", "Make a key stop working", revoke_key).argument("ID", settings->id, "The key's id");
}

}  // namespace ordercast
