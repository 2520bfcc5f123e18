#pragma once

#include "persistence/tables/cassandra/cluster.hpp"

// One batch of a move. The rows are whole and in order, as PostgreSQL holds them.
namespace ordercast::tables {

void copy_rows(CassandraCluster& cluster, Database& database, const Table& table,
               std::vector<StoredRow> rows, Time now);

// Compares every live value, write time and expiry. A row that differs, as one does that was
// written after its copy, is copied again; if it still differs, this throws.
void verify_rows(CassandraCluster& cluster, Database& database, const Table& table,
                 const std::vector<StoredRow>& rows, Time now);

}  // namespace ordercast::tables
