#pragma once

#include "domain/tables/schema.hpp"

// A table in CQL: every statement's text. Names in it are checked identifiers, and values are
// always bound. docs/cassandra.md describes the columns that start with an underscore.
namespace ordercast::tables {

// The lean form has no removals and no expiries, which cost Cassandra work even when left unset.
enum class UpdateForm { lean, full };

constexpr std::string_view marker_column = "_exists";

// Cassandra cannot merge versions, or compare as a condition does. Such a table keeps each row's
// cells packed in one column, which changes by lightweight transaction; its other columns are a
// copy for other readers.
inline bool is_packed(const TableDefinition& table) {
  return table.conditional || table.versions > 1;
}

std::string create_keyspace_cql(std::string_view keyspace, std::string_view datacenter,
                                int replication_factor);

// The rows whose first clustering columns are given, and whose next may have a range.
struct RangeShape {
  enum class End { open, inclusive, exclusive };

  std::size_t given = 0;
  // In the declared order.
  End low = End::open;
  End high = End::open;
};

// In the values of a statement, "partition" is the partition key, the bucket and the shard, and
// "key" is that and the clustering columns.
class CqlTable {
 public:
  // `name` is KEYSPACE.TABLE. It refers to `schema`.
  CqlTable(const Schema& schema, std::string_view name);

  // Names and types.
  std::vector<std::pair<std::string, std::string>> columns() const;
  std::string create() const;
  std::string add_column(std::string_view name, std::string_view type) const;
  std::string set_options() const;
  std::string drop() const;

  // Takes the TTL, the write time, the marker, each column (a map as its additions and its
  // removals), the expiries and the key. A packed table's has no write time and no expiries.
  std::string update(UpdateForm form) const;
  // These take the write time and the key.
  std::string delete_row() const;
  std::string delete_family(std::size_t column) const;
  // Takes the TTL, the packed cells, the ids of writes, the key and the ids to expect.
  std::string swap_packed() const;

  // Each gives the clustering columns and the cells of a row.
  // Takes the partition, the given values, the low end and the high end.
  std::string select_range(const RangeShape& range, bool reverse) const;
  // Takes the partition and, if the table has clustering columns, a list of tuples of them.
  std::string select_rows() const;
  // All rows, each after its partition's token and columns.
  std::string select_all() const;

 private:
  std::vector<std::string> partition_columns() const;
  std::vector<std::string> clustering_columns() const;
  std::string where(std::size_t clustering) const;
  std::string where_key() const { return where(schema_.clustering().size()); }
  std::string selectors() const;
  std::string options() const;

  const Schema& schema_;
  const TableDefinition& table_;
  std::string name_;
};

}  // namespace ordercast::tables
