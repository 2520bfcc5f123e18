#pragma once

#include "persistence/database/database.hpp"
#include "persistence/tables/cassandra/cassandra_rows.hpp"
#include "persistence/tables/cassandra/sent_times.hpp"
#include "persistence/tables/postgres/store_memory.hpp"

namespace ordercast::tables {

// A Cassandra cluster and the schema of the tables in it; one for the process, shared by its
// threads. Constructing it connects to nothing.
class CassandraCluster {
 public:
  CassandraCluster(const CassandraSettings& settings, Time now);

  // Creates an empty Cassandra table, and gives its name to the catalogue's. That is the table's
  // own name unless it is taken, so rows of an earlier table or another database never show in it.
  // Needs the catalogue's lock.
  void create(Database& database, Table& table);
  // Adds the columns that it lacks, and sets its TTL and grace period.
  void adapt(const Table& table);
  void drop(const Table& table);

  CassandraRows rows_of(const Table& table, Consistency consistency, Time now);
  void interrupt() { session_.interrupt(); }

  StoreMemory memory;
  SentTimes sent_times;

 private:
  void create_keyspace();
  void add_missing_columns(const Table& table);

  CqlSession session_;
  std::string keyspace_;
  int replication_factor_;

  std::mutex mutex_;
  // By a table's id and number of columns, which decide the text of its statements.
  std::map<std::pair<std::int64_t, std::size_t>, std::shared_ptr<PreparedStatements>> statements_;
};

}  // namespace ordercast::tables
