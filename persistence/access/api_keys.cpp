#include "persistence/access/api_keys.hpp"

#include "persistence/forms/json_form.hpp"
#include "persistence/system/crypto.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {

// A fast digest is enough, because a key has 192 random bits and cannot be guessed.
std::string api_key_digest(std::string_view secret) {
  return to_hex(sha256(secret));
}

NewApiKey create_api_key(Database& database, const Label& name, Scope scope) {
  NewApiKey key{format_uuid(new_uuid()), "oc_" + to_hex(random_bytes(24))};
  database.run("INSERT INTO api_keys (id, name, scope, sha256) VALUES ($1, $2, $3, $4)", key.id,
               name, enum_name(scope), api_key_digest(key.secret));
  return key;
}

std::optional<NewApiKey> create_first_api_key(Database& database) {
  std::optional<NewApiKey> key;
  database.transaction([&] {
    database.run_script("LOCK api_keys IN EXCLUSIVE MODE");
    if (database.run("SELECT 1 FROM api_keys LIMIT 1").empty()) {
      key = create_api_key(database, Label("first start"), Scope::admin);
    }
  });
  return key;
}

std::vector<ApiKey> list_api_keys(Database& database) {
  std::vector<ApiKey> keys;
  for (Row& row : database.run("SELECT id, name, scope, created_at, revoked_at IS NOT NULL FROM "
                               "api_keys ORDER BY id")) {
    keys.push_back(
        {row.take(0), row.take(1), enum_named<Scope>(row.text(2)), row.time(3), row.boolean(4)});
  }
  return keys;
}

bool revoke_api_key(Database& database, const Uuid& id) {
  const Rows revoked = database.run(
      "UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1 RETURNING 1",
      format_uuid(id));
  return !revoked.empty();
}

std::optional<Scope> scope_of_api_key(Database& database, const std::string& digest) {
  const Rows found =
      database.run("SELECT scope FROM api_keys WHERE sha256 = $1 AND revoked_at IS NULL", digest);
  if (found.empty()) return std::nullopt;
  return enum_named<Scope>(found[0].text(0));
}

std::optional<std::string> name_of_api_key(Database& database, const std::string& digest) {
  Rows rows = database.run("SELECT name FROM api_keys WHERE sha256 = $1", digest);
  return rows.empty() ? std::nullopt : std::move(rows[0].cells[0]);
}

}  // namespace ordercast
