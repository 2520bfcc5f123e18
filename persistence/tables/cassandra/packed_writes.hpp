#pragma once

#include "persistence/tables/cassandra/cassandra_rows.hpp"

// Writes to a packed table read their rows, merge here, and store the result by a lightweight
// transaction that holds if nothing else was written meanwhile. Both take coalesced changes.
namespace ordercast::tables {

void write_packed(const CassandraRows& rows, std::span<const StoredRow> changes);
ConditionalOutcome write_packed_if(const CassandraRows& rows, PartitionRows changes,
                                   const Condition& condition);

}  // namespace ordercast::tables
