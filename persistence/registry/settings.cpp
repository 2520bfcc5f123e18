#include "persistence/registry/settings.hpp"

#include "persistence/contracts/shipped.hpp"

namespace ordercast::schemas {

Settings settings_in_force(Database& database, const std::string& subject) {
  // For an event that ordercast sends, the readers are the ones who cannot be upgraded first.
  const bool is_sent = shipped_contracts().contains(subject);
  Settings settings{is_sent ? Level::forward_transitive : Level::backward, Policy::lenient};
  for (const Row& row : database.run(
           "SELECT level, policy FROM schema_settings WHERE subject IN ($1, $2) ORDER BY subject",
           is_sent ? subject : "", subject)) {
    if (!row.is_null(0)) settings.level = level_named(row.text(0));
    if (!row.is_null(1)) settings.policy = policy_named(row.text(1));
  }
  return settings;
}

bool has_own_settings(Database& database, const std::string& subject) {
  return shipped_contracts().contains(subject) ||
         !database.run("SELECT 1 FROM schema_settings WHERE subject = $1", subject).empty();
}

void change_settings(Database& database, const std::string& subject, const Settings& settings) {
  const auto named = [](const auto& value) {
    return value ? Parameter(name_of(*value)) : Parameter();
  };
  database.run(R"sql(
    INSERT INTO schema_settings AS old VALUES ($1, $2, $3)
    ON CONFLICT (subject) DO UPDATE
    SET level = coalesce(excluded.level, old.level), policy = coalesce(excluded.policy, old.policy)
  )sql",
               subject, named(settings.level), named(settings.policy));
}

void delete_settings(Database& database, const std::string& subject) {
  database.run("DELETE FROM schema_settings WHERE subject = $1", subject);
}

}  // namespace ordercast::schemas
