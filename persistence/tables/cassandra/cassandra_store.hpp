#pragma once

#include "persistence/tables/cassandra/cluster.hpp"

namespace ordercast::tables {

// The store refers to its arguments, and takes `now` for the time of all that it does. The list of
// a table's buckets stays in `database`, beside its definition.
std::unique_ptr<TableStore> cassandra_store(CassandraCluster& cluster, Database& database,
                                            const Table& table, Consistency consistency, Time now);

}  // namespace ordercast::tables
