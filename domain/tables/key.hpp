#pragma once

#include <span>
#include <string>
#include <vector>

#include "domain/tables/schema.hpp"

// Keys are byte strings that sort as Cassandra sorts their values. No key is a prefix of another
// with as many columns, and the key of the first few columns is a prefix of the whole.
namespace ordercast::tables {

// Appends one column's serialized value.
void append_to_key(std::string& key, const KeyColumn& column, std::string_view bytes);
// Takes one column's serialized value off the front. Throws InvalidValue if it is not there.
std::string take_from_key(std::string_view& key, const KeyColumn& column);
// The values of as many of `columns` as the key holds. Throws InvalidValue if it is no such key.
std::vector<Value> key_values(std::span<const KeyColumn> columns, std::string_view key);
// The least string above every string that starts with `prefix`, which must not be all 0xff.
std::string past_prefix(std::string prefix);

// The rows that are stored together, and that one write changes atomically.
struct Partition {
  // The epoch in a table without buckets.
  Time bucket;
  std::string key;
  int shard = 0;

  auto operator<=>(const Partition&) const = default;
};

// A row's shard follows from its clustering key, so that a retry or a delete finds it again.
int shard_of(const Schema& schema, std::string_view clustering);

}  // namespace ordercast::tables
