#include "domain/tables/key.hpp"

#include <boost/crc.hpp>

namespace ordercast::tables {
namespace {

constexpr char sign_bit = '\x80';
// A version 1 UUID starts with the low bits of its time, and sorts by that time.
constexpr std::array<std::size_t, 8> time_uuid_order{6, 7, 4, 5, 0, 1, 2, 3};

void invert(std::span<char> bytes) {
  for (char& byte : bytes) byte = static_cast<char>(~byte);
}

void flip_sign(std::span<char> bytes) {
  bytes[0] ^= sign_bit;
}

bool has_sign(std::span<const char> bytes) {
  return (bytes[0] & sign_bit) != 0;
}

std::size_t length_in_key(const KeyColumn& column, std::string_view rest) {
  switch (column.type) {
    case ValueType::text:
      return rest.find(column.order == Order::descending ? '\xff' : '\0') + 1;
    case ValueType::boolean:
      return 1;
    case ValueType::uuid:
      return 17;
    default:
      return 8;
  }
}

std::string serialized_from_key(ValueType type, std::string bytes) {
  if (type == ValueType::text) {
    bytes.pop_back();
  } else if (type == ValueType::uuid) {
    const std::string sorted = bytes;
    bytes.erase(0, 1);
    for (std::size_t i = 0; sorted[0] == 1 && i < time_uuid_order.size(); ++i) {
      bytes[time_uuid_order[i]] = sorted[i + 1];
    }
  } else if (type == ValueType::real && !has_sign(bytes)) {
    invert(bytes);
  } else if (type != ValueType::boolean) {
    flip_sign(bytes);
  }
  return bytes;
}

}  // namespace

void append_to_key(std::string& key, const KeyColumn& column, std::string_view bytes) {
  const std::size_t start = key.size();
  if (column.type == ValueType::uuid) key += static_cast<char>((bytes[6] >> 4) & 0xf);
  key += bytes;
  if (column.type == ValueType::text) key += '\0';
  const std::span<char> added = std::span(key).subspan(start);
  if (column.type == ValueType::uuid) {
    for (std::size_t i = 0; added[0] == 1 && i < time_uuid_order.size(); ++i) {
      added[i + 1] = bytes[time_uuid_order[i]];
    }
  } else if (column.type == ValueType::real && has_sign(added)) {
    invert(added);
  } else if (column.type != ValueType::text && column.type != ValueType::boolean) {
    flip_sign(added);
  }
  if (column.order == Order::descending) invert(added);
}

std::string take_from_key(std::string_view& key, const KeyColumn& column) {
  const std::size_t length = length_in_key(column, key);
  if (length == 0 || length > key.size()) throw InvalidValue("is not a key of this table");
  std::string bytes(key.substr(0, length));
  key.remove_prefix(length);
  if (column.order == Order::descending) invert(bytes);
  return serialized_from_key(column.type, std::move(bytes));
}

std::vector<Value> key_values(std::span<const KeyColumn> columns, std::string_view key) {
  std::vector<Value> values;
  while (!key.empty()) {
    if (values.size() == columns.size()) throw InvalidValue("is not a key of this table");
    const KeyColumn& column = columns[values.size()];
    values.push_back(deserialize(column.type, take_from_key(key, column)));
  }
  return values;
}

std::string past_prefix(std::string prefix) {
  while (prefix.back() == '\xff') prefix.pop_back();
  prefix.back() = static_cast<char>(prefix.back() + 1);
  return prefix;
}

int shard_of(const Schema& schema, std::string_view clustering) {
  const int shards = schema.definition().shards;
  if (shards == 1) return 0;
  // Stored rows depend on this hash, so it is one that no library version can change.
  boost::crc_32_type hash;
  hash.process_bytes(clustering.data(), clustering.size());
  return static_cast<int>(hash.checksum() % shards);
}

}  // namespace ordercast::tables
