#include "persistence/database/safe_server.hpp"

#include <fmt/core.h>

#include "persistence/database/connection_options.hpp"
#include "persistence/system/log.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {
namespace {

// The writer's lock and every session's settings need a server connection of their own. If one is
// shared, a second client sees the first one's marker, or keeps it from the first while it holds a
// transaction open. Scripts are used because such a pooler also mixes up prepared statements.
void require_own_sessions(Database& database) {
  const std::string marker = format_uuid(new_uuid());
  const auto expect = [&](Database& session, bool has_marker) {
    session.run_script(fmt::format(R"sql(
      DO $$ BEGIN
        IF (current_setting('ordercast.marker', true) IS NOT DISTINCT FROM '{}') <> {} THEN
          RAISE 'a pooler shares its sessions; connect directly, or use its session mode';
        END IF;
      END $$
    )sql",
                                   marker, has_marker));
  };
  Database other(database.url());
  database.run_script(fmt::format("SET ordercast.marker = '{}'", marker));
  other.transaction([&] {
    expect(other, false);
    expect(database, true);
  });
}

bool names_several_hosts(const std::string& url) {
  return connection_options(url)["host"].contains(',');
}

}  // namespace

void require_safe_server(Database& database) {
  require_own_sessions(database);
  const auto setting = [&](const char* name) {
    return database.run("SELECT current_setting($1)", name)[0].take(0);
  };
  if (std::stoi(setting("server_version_num")) < 150000) {
    throw std::runtime_error("PostgreSQL 15 or later is needed");
  }
  if (setting("server_encoding") != "UTF8") {
    throw std::runtime_error("the database is not in UTF-8; create it with ENCODING 'UTF8'");
  }
  if (setting("fsync") != "on") {
    throw std::runtime_error("PostgreSQL has fsync off and could lose orders; turn it on");
  }
  if (setting("zero_damaged_pages") == "on") {
    throw std::runtime_error(
        "PostgreSQL has zero_damaged_pages on and could drop orders; turn it off");
  }
  if (setting("full_page_writes") != "on") {
    spdlog::warn(
        "PostgreSQL has full_page_writes off, which only storage that never tears a page survives");
  }
  if (names_several_hosts(database.url()) && setting("synchronous_standby_names").empty()) {
    spdlog::warn(
        "PostgreSQL has no synchronous_standby_names, so a promotion can lose the latest orders");
  }
}

}  // namespace ordercast
