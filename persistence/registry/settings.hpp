#pragma once

#include <optional>
#include <string>

#include "persistence/compatibility/compatibility.hpp"
#include "persistence/database/database.hpp"

// What a subject's new versions are checked for. The empty subject stands for the whole registry.
namespace ordercast::schemas {

struct Settings {
  std::optional<Level> level;
  std::optional<Policy> policy;
};

// Both are set: the subject's own, or else the registry's, or else the defaults.
Settings settings_in_force(Database& database, const std::string& subject);
bool has_own_settings(Database& database, const std::string& subject);

// Leaves alone what is not given.
void change_settings(Database& database, const std::string& subject, const Settings& settings);
void delete_settings(Database& database, const std::string& subject);

}  // namespace ordercast::schemas
