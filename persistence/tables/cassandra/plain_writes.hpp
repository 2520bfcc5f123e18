#pragma once

#include "persistence/tables/cassandra/cassandra_rows.hpp"
#include "persistence/tables/cassandra/sent_times.hpp"

namespace ordercast::tables {

// Writes coalesced changes as Cassandra's own cells, with their write times: one request for each
// partition, all side by side.
void write_plain(const CassandraRows& rows, SentTimes& sent, std::span<const StoredRow> changes);

}  // namespace ordercast::tables
