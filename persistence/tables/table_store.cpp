#include "persistence/tables/table_store.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "persistence/tables/json/row_json.hpp"

namespace ordercast::tables {

RowTooLarge::RowTooLarge(const Schema& schema, const StoredRow& row)
    : std::runtime_error(fmt::format(
          "Row {} of table {} would grow past {} bytes; spread its cells over more rows",
          key_to_json(schema, key_values(schema.key(), row.partition.key + row.clustering)).dump(),
          schema.definition().name, limits::stored_row_bytes)),
      key(row.partition.key + row.clustering) {}

}  // namespace ordercast::tables
