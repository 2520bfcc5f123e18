#pragma once

#include <memory>

#include "persistence/tables/postgres/segment_directory.hpp"

namespace ordercast::tables {

// The store refers to its arguments, and takes `now` for the time of all that it does. A whole
// write is one transaction, so no transaction may be open on `database`.
std::unique_ptr<TableStore> postgres_store(Database& database, const Table& table,
                                           StoreMemory& memory, Time now);

}  // namespace ordercast::tables
