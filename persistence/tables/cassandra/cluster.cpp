#include "persistence/tables/cassandra/cluster.hpp"

#include <fmt/core.h>

#include "persistence/system/log.hpp"
#include "persistence/tables/catalogue.hpp"

namespace ordercast::tables {

CassandraCluster::CassandraCluster(const CassandraSettings& settings, Time now)
    : sent_times(now),
      session_(settings),
      keyspace_(settings.keyspace),
      replication_factor_(settings.replication_factor) {}

// Asking first lets a role work that may not create keyspaces.
void CassandraCluster::create_keyspace() {
  const std::string query =
      "SELECT keyspace_name FROM system_schema.keyspaces WHERE keyspace_name = ?";
  if (!session_.ask(query, {keyspace_}).empty()) return;
  constexpr int usual_factor = 3;
  const CqlSession::Datacenter local = session_.local_datacenter();
  const int factor =
      replication_factor_ > 0 ? replication_factor_ : std::min(usual_factor, local.nodes);
  if (session_.define(create_keyspace_cql(keyspace_, local.name, factor))) {
    spdlog::info("created the Cassandra keyspace {} with replication factor {} in {}", keyspace_,
                 factor, local.name);
  }
}

void CassandraCluster::create(Database& database, Table& table) {
  create_keyspace();
  for (int number = 1;; ++number) {
    const std::string suffix = number == 1 ? "" : fmt::format("_{}", number);
    const std::string name =
        keyspace_ + '.' + table.name().substr(0, limits::table_name_bytes - suffix.size()) + suffix;
    if (!catalogue::has_cassandra_table(database, name) &&
        session_.define(CqlTable(table.schema, name).create())) {
      return catalogue::set_cassandra_table(database, table, name);
    }
  }
}

void CassandraCluster::add_missing_columns(const Table& table) {
  const auto [keyspace, name] = split_qualifier(table.cassandra_table);
  const std::string answer = session_.ask(
      "SELECT column_name, type FROM system_schema.columns WHERE keyspace_name = ? AND table_name "
      "= ?",
      {keyspace, name});
  if (answer.empty()) {
    throw StoreUnavailable("Cassandra has no table " + table.cassandra_table +
                           "; check that --cassandra names the right cluster");
  }
  std::map<std::string_view, std::string_view> types;
  for (WireReader values(answer); !values.is_done();) {
    const std::string_view column = values.value().value();
    types[column] = values.value().value();
  }
  const CqlTable cql(table.schema, table.cassandra_table);
  for (const auto& [column, type] : cql.columns()) {
    const auto known = types.find(column);
    if (known == types.end()) {
      session_.define(cql.add_column(column, type));
    } else if (known->second != type) {
      throw IncompatibleChange(
          fmt::format("Column {} is already a {} in Cassandra; use that type or another name",
                      column, known->second));
    }
  }
}

void CassandraCluster::adapt(const Table& table) {
  add_missing_columns(table);
  session_.define(CqlTable(table.schema, table.cassandra_table).set_options());
}

void CassandraCluster::drop(const Table& table) {
  session_.define(CqlTable(table.schema, table.cassandra_table).drop());
}

CassandraRows CassandraCluster::rows_of(const Table& table, Consistency consistency, Time now) {
  const std::pair key(table.id, table.definition().columns.size());
  std::unique_lock lock(mutex_);
  if (!statements_.contains(key)) {
    lock.unlock();
    // Columns may have been declared while the table was moving, or Cassandra was away.
    add_missing_columns(table);
    lock.lock();
    if (statements_.size() >= 2 * limits::tables) statements_.clear();
    statements_.try_emplace(key, std::make_shared<PreparedStatements>(session_));
  }
  return {session_, statements_.at(key), table, consistency, now};
}

}  // namespace ordercast::tables
