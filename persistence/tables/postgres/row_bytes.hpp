#pragma once

#include "domain/tables/cells.hpp"

// How a wide row is laid out in its two bytea columns.
namespace ordercast::tables {

// The bucket, the partition key and the shard: what the key of each of its rows starts with.
void append_partition(std::string& bytes, const Partition& partition);
std::string partition_bytes(const Partition& partition);
Partition partition_from(std::string_view bytes);

void append_cells(std::string& bytes, const Cells& cells);
Cells cells_from(std::string_view bytes);
// Throws RowTooLarge for a row that has grown from `before` past the limit.
void require_room(const Schema& schema, const StoredRow& row, const Cells& before);

// An argument of type bytea.
std::string to_bytea(std::string_view bytes);

}  // namespace ordercast::tables
