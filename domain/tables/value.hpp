#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "domain/tables/named.hpp"
#include "domain/values/time.hpp"

namespace ordercast::tables {

enum class ValueType { text, bigint, real, boolean, timestamp, uuid, blob, json };

template <>
inline constexpr std::array names_of<ValueType>{"text",      "bigint", "double", "boolean",
                                                "timestamp", "uuid",   "blob",   "json"};

using Null = std::monostate;
// A uuid and a json value are strings in their usual text form; a blob is its bytes.
using Value = std::variant<Null, bool, std::int64_t, double, std::string, Time>;

// A value's bytes as Cassandra stores them, so that "the greater bytes win a tie" means the same
// in every store. A timestamp keeps its milliseconds. Throws InvalidValue for another type.
std::string serialize(ValueType type, Value value);
Value deserialize(ValueType type, std::string_view bytes);

// Refuses a value by saying what the type takes.
[[noreturn]] void refuse_as_not(ValueType type);

}  // namespace ordercast::tables
