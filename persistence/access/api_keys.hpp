#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/describe/enum.hpp>

#include "domain/values/id.hpp"
#include "domain/values/text.hpp"
#include "persistence/database/database.hpp"

namespace ordercast {

// Each scope includes those before it.
enum class Scope { read, orders, admin };
BOOST_DESCRIBE_ENUM(Scope, read, orders, admin)

struct ApiKey {
  std::string id;
  std::string name;
  Scope scope;
  Time created_at;
  bool is_revoked;
};

struct NewApiKey {
  std::string id;
  // Shown this once: only its digest is stored.
  std::string secret;
};

std::string api_key_digest(std::string_view secret);

NewApiKey create_api_key(Database& database, const Label& name, Scope scope);
// Creates an admin key if there has never been a key.
std::optional<NewApiKey> create_first_api_key(Database& database);
std::vector<ApiKey> list_api_keys(Database& database);
// False if there is no such key.
bool revoke_api_key(Database& database, const Uuid& id);

std::optional<Scope> scope_of_api_key(Database& database, const std::string& digest);
// None for a key that is not stored.
std::optional<std::string> name_of_api_key(Database& database, const std::string& digest);

}  // namespace ordercast
