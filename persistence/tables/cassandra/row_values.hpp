#pragma once

#include "domain/tables/cells.hpp"
#include "persistence/tables/cassandra/cql.hpp"
#include "persistence/tables/cassandra/wire.hpp"
#include "persistence/tables/table.hpp"

// Rows to and from the values of the statements in cql.hpp.
namespace ordercast::tables {

void put_partition(WireWriter& values, const Schema& schema, const Partition& partition);
void put_clustering(WireWriter& values, const Schema& schema, const StoredRow& row);
void put_key(WireWriter& values, const Schema& schema, const StoredRow& row);

// The TTL that lasts at least until `end`. What has ended still has to hide older values.
std::int32_t ttl_until(Time end, Time now);
// The marker and the columns of an update that sets or deletes these cells, which are in order.
void put_cells(WireWriter& values, const Schema& schema, std::span<const Cell* const> cells,
               UpdateForm form);

// A TTL is read back only as the whole seconds that are left. So an expiry is taken to be the write
// time and the table's first TTL, and any other is stated in "_expiries".
bool has_usual_expiry(const Table& table, const Cell& cell);
void put_expiries(WireWriter& values, const Schema& schema, std::span<const Cell* const> cells);

// A row as Cassandra holds it.
struct HeldRow {
  StoredRow row;
  // Unless it is packed, the seconds that Cassandra will keep each cell; zero for ever.
  std::vector<std::int32_t> ttls;
  // If it is packed, the ids of its last writes, newest first.
  std::string writes;
};

Partition take_partition(WireReader& values, const Schema& schema);
HeldRow take_row(WireReader& values, const Table& table, const Partition& partition, Time now);

}  // namespace ordercast::tables
