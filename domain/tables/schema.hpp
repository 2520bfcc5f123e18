#pragma once

#include <map>
#include <optional>
#include <span>
#include <stdexcept>

#include "domain/tables/definition.hpp"

namespace ordercast::tables {

// Throws InvalidValue for what cannot name a table, column or keyspace.
void require_identifier(std::string_view name);

struct KeyColumn {
  std::size_t column = 0;
  ValueType type = ValueType::text;
  Order order = Order::ascending;
};

// A definition that obeys every rule, with its names resolved.
class Schema {
 public:
  // Throws InvalidInput.
  explicit Schema(TableDefinition definition);

  const TableDefinition& definition() const { return definition_; }
  const Column& column(std::size_t index) const { return definition_.columns.at(index); }
  std::optional<std::size_t> find_column(std::string_view name) const;
  // Throws InvalidValue for an unknown name.
  std::size_t column_named(std::string_view name) const;

  // The partition key, then the clustering columns.
  std::span<const KeyColumn> key() const { return key_; }
  std::span<const KeyColumn> partition_key() const { return key().first(partition_size()); }
  std::span<const KeyColumn> clustering() const { return key().subspan(partition_size()); }
  std::optional<std::size_t> place_in_key(std::size_t column) const { return places_.at(column); }

  bool has_feed_from(FactSource source) const;

 private:
  std::size_t partition_size() const { return definition_.partition_key.size(); }
  void index_columns();
  void add_key_column(const std::string& name, Order order);
  void require_usable(const Feed& feed) const;

  TableDefinition definition_;
  std::map<std::string, std::size_t, std::less<>> indexes_;
  std::vector<KeyColumn> key_;
  std::vector<std::optional<std::size_t>> places_;
};

// A change that the rows already stored could not follow. The text says what to do instead.
struct IncompatibleChange : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What a table becomes when it is declared again: new columns go after the old ones.
Schema evolve(const Schema& current, const Schema& wanted);

}  // namespace ordercast::tables
