#pragma once

#include <cstdint>

#include "domain/tables/schema.hpp"

namespace ordercast::tables {

// A table as the catalogue had it when it was looked up.
struct Table {
  // Names the stored rows. A table that is rebuilt, or deleted and declared again, gets a new one.
  std::int64_t id = 0;
  std::int64_t revision = 0;
  Schema schema;
  // How long cells were kept when it was created, zero for ever. Stores size time windows by it.
  std::chrono::seconds first_retention{0};
  // Its TTL at that time.
  std::chrono::seconds first_ttl{0};
  bool built_in = false;
  // It holds rows that the outbox could not bring back.
  bool written_directly = false;
  // KEYSPACE.TABLE, if its rows are in Cassandra or on their way there.
  std::string cassandra_table;

  const TableDefinition& definition() const { return schema.definition(); }
  const std::string& name() const { return definition().name; }
  bool is_moving() const {
    return definition().store == StoreKind::postgresql && !cassandra_table.empty();
  }
};

}  // namespace ordercast::tables
