#include "persistence/database/migrate.hpp"

#include <fmt/core.h>

#include "persistence/database/safe_server.hpp"

namespace ordercast {
namespace {

struct Migration {
  const char* name;
  const char* sql;
};

const std::vector<Migration> migrations{
#include "migration_files.inc"
};

std::size_t schema_version(Database& database) {
  if (database.run("SELECT to_regclass('schema_migrations')")[0].is_null(0)) return 0;
  const std::size_t version =
      database.run("SELECT coalesce(max(version), 0) FROM schema_migrations")[0].integer(0);
  if (version > migrations.size()) {
    throw std::runtime_error(fmt::format(
        "the database has schema version {}, newer than this binary's {}; upgrade ordercast",
        version, migrations.size()));
  }
  return version;
}

}  // namespace

void migrate(Database& database) {
  require_safe_server(database);
  database.set_patience(limits::whole_database_patience);
  database.transaction([&] {
    database.run("SELECT pg_advisory_xact_lock(hashtext('ordercast migrations'))");
    std::size_t version = schema_version(database);
    // CREATE SCHEMA IF NOT EXISTS needs the right to create one even when it exists.
    if (database.run("SELECT to_regnamespace('ordercast')")[0].is_null(0)) {
      database.run_script("CREATE SCHEMA ordercast");
    }
    database.run_script(R"sql(
      CREATE TABLE IF NOT EXISTS schema_migrations (
        version    integer PRIMARY KEY,
        name       text NOT NULL DEFAULT '',
        applied_at timestamptz NOT NULL DEFAULT now())
    )sql");
    for (; version < migrations.size(); ++version) {
      database.run_script(migrations[version].sql);
      database.run("INSERT INTO schema_migrations (version, name) VALUES ($1, $2)", version + 1,
                   migrations[version].name);
    }
  });
}

void require_current_schema(Database& database) {
  if (schema_version(database) < migrations.size()) {
    throw std::runtime_error("the database lacks this binary's schema; run `ordercast serve` once");
  }
}

}  // namespace ordercast
