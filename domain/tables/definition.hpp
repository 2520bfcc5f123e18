#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/tables/bucket.hpp"
#include "domain/tables/limits.hpp"
#include "domain/tables/value.hpp"

// A table as its user declares it. Schema checks it.
namespace ordercast::tables {

struct Column {
  std::string name;
  ValueType type = ValueType::text;
  // A family maps free qualifiers to values of the type, each a cell of its own.
  bool is_family = false;

  bool operator==(const Column&) const = default;
};

enum class Order { ascending, descending };
template <>
inline constexpr std::array names_of<Order>{"asc", "desc"};

struct Clustering {
  std::string column;
  Order order = Order::ascending;

  bool operator==(const Clustering&) const = default;
};

struct Bucketing {
  std::string column;
  BucketWidth width = BucketWidth::day;

  bool operator==(const Bucketing&) const = default;
};

struct FedColumn {
  std::string column;
  // A JSON pointer into the fact, unless there is a constant, which is JSON text.
  std::string pointer;
  std::optional<std::string> constant;

  bool operator==(const FedColumn&) const = default;
};

enum class FactSource { event, record };
template <>
inline constexpr std::array names_of<FactSource>{"event", "record"};

// Makes a row of each fact of a type.
struct Feed {
  FactSource source = FactSource::event;
  // May end in `*`, which stands for any rest.
  std::string type;
  std::vector<FedColumn> columns;
  // A pointer to an array: the fact then makes a row of each element, seen as /item and /index.
  std::optional<std::string> each;

  bool takes(FactSource fact_source, std::string_view fact_type) const {
    if (fact_source != source) return false;
    if (!type.ends_with('*')) return fact_type == type;
    return fact_type.starts_with(std::string_view(type).substr(0, type.size() - 1));
  }
  bool operator==(const Feed&) const = default;
};

enum class StoreKind { postgresql, cassandra };
template <>
inline constexpr std::array names_of<StoreKind>{"postgresql", "cassandra"};

struct TableDefinition {
  std::string name;
  // Stored cells refer to a column by its place here, so columns are only ever appended.
  std::vector<Column> columns;
  std::vector<std::string> partition_key;
  std::optional<Bucketing> bucket;
  std::vector<Clustering> clustering;
  int shards = 1;
  // Zero means for ever.
  std::chrono::seconds ttl{0};
  std::chrono::seconds grace = limits::default_tombstone_grace;
  int versions = 1;
  bool conditional = false;
  std::vector<Feed> feeds;
  StoreKind store = StoreKind::postgresql;

  bool operator==(const TableDefinition&) const = default;
};

}  // namespace ordercast::tables
