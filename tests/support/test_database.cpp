#include "tests/support/test_database.hpp"

#include "persistence/database/migrate.hpp"
#include "persistence/private_postgres/private_postgres.hpp"
#include "persistence/system/temporary_folder.hpp"

namespace ordercast::test {
namespace {

std::string database_like(const std::string& original) {
  static const TemporaryFolder folder;
  static const PrivatePostgres server(folder.path(), PrivatePostgres::IfRunning::refuse);
  static int count = 0;
  const std::string name = "test_" + std::to_string(++count);
  Database(server.url()).run_script("CREATE DATABASE " + name + " TEMPLATE " + original);
  return server.url(name);
}

}  // namespace

std::string empty_database() {
  return database_like("template1");
}

std::string copy_of_database(const std::string& url) {
  return database_like(url.substr(url.rfind('=') + 1));
}

std::string migrated_database() {
  std::string url = empty_database();
  Database database(url);
  migrate(database);
  return url;
}

}  // namespace ordercast::test
