#pragma once

#include "persistence/tables/cassandra/cql.hpp"
#include "persistence/tables/cassandra/row_values.hpp"
#include "persistence/tables/cassandra/session.hpp"
#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {

// Some rows of one partition, in order.
using PartitionRows = std::span<const StoredRow>;

// Splits rows that are in order.
std::vector<PartitionRows> by_partition(std::span<const StoredRow> rows);

// One table in Cassandra, at one consistency level and time. It refers to `session` and `table`.
struct CassandraRows {
  CqlSession& session;
  std::shared_ptr<PreparedStatements> statements;
  const Table& table;
  Consistency consistency;
  Time now;
  CqlTable cql{table.schema, table.cassandra_table};

  const bridge::Prepared* prepared(const std::string& text) const { return (*statements)[text]; }

  // As TableStore has them.
  std::vector<RowRun> read(const std::vector<Partition>& partitions, const Slice& slice,
                           std::size_t limit) const;
  Footprint sample() const;

  // What is held for each of the rows. Those of one partition are read at one instant.
  std::vector<std::vector<HeldRow>> fetch(
      const std::vector<PartitionRows>& wanted,
      CqlRequest::Kind kind = CqlRequest::Kind::repeatable) const;
};

}  // namespace ordercast::tables
