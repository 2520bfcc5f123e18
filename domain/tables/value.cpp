#include "domain/tables/value.hpp"

#include <bit>
#include <cmath>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>

#include "domain/tables/limits.hpp"
#include "domain/values/id.hpp"
#include "domain/values/text.hpp"

namespace ordercast::tables {
namespace {

using std::chrono::milliseconds;

std::string big_endian(std::int64_t number) {
  const auto bytes = std::bit_cast<std::array<char, 8>>(boost::endian::native_to_big(number));
  return {bytes.data(), bytes.size()};
}

template <class Array>
Array fixed_bytes(std::string_view bytes) {
  Array array{};
  if (bytes.size() != array.size()) throw InvalidValue("has the wrong length for its type");
  std::ranges::copy(bytes, array.begin());
  return array;
}

std::int64_t from_big_endian(std::string_view bytes) {
  return boost::endian::big_to_native(
      std::bit_cast<std::int64_t>(fixed_bytes<std::array<char, 8>>(bytes)));
}

template <class Held>
Held& held(ValueType type, Value& value) {
  if (!std::holds_alternative<Held>(value)) refuse_as_not(type);
  return std::get<Held>(value);
}

}  // namespace

void refuse_as_not(ValueType type) {
  constexpr std::array expectations{"text",
                                    "a whole number that fits 64 bits",
                                    "a finite number",
                                    "true or false",
                                    "an RFC 3339 time",
                                    "a UUID",
                                    "base64",
                                    "JSON"};
  throw InvalidValue(fmt::format("must be {}, as the column's type is {}",
                                 expectations.at(static_cast<std::size_t>(type)), name_of(type)));
}

std::string serialize(ValueType type, Value value) {
  switch (type) {
    case ValueType::bigint:
      return big_endian(held<std::int64_t>(type, value));
    case ValueType::real:
      if (!std::isfinite(held<double>(type, value))) refuse_as_not(type);
      return big_endian(std::bit_cast<std::int64_t>(std::get<double>(value)));
    case ValueType::boolean:
      return {static_cast<char>(held<bool>(type, value))};
    case ValueType::timestamp:
      return big_endian(floor<milliseconds>(held<Time>(type, value)).time_since_epoch().count());
    case ValueType::uuid: {
      const Uuid uuid = parse_uuid(held<std::string>(type, value));
      return {uuid.begin(), uuid.end()};
    }
    case ValueType::text:
    case ValueType::json:
      require_prose(held<std::string>(type, value), limits::cell_bytes);
      break;
    case ValueType::blob:
      if (held<std::string>(type, value).size() > limits::cell_bytes) {
        throw InvalidValue(fmt::format("must be at most {} bytes long", limits::cell_bytes));
      }
  }
  return std::get<std::string>(std::move(value));
}

Value deserialize(ValueType type, std::string_view bytes) {
  switch (type) {
    case ValueType::bigint:
      return from_big_endian(bytes);
    case ValueType::real:
      return std::bit_cast<double>(from_big_endian(bytes));
    case ValueType::boolean:
      return fixed_bytes<std::array<char, 1>>(bytes)[0] != 0;
    case ValueType::timestamp: {
      // A cursor can carry any eight bytes, and these must not overflow as microseconds.
      constexpr std::int64_t farthest = std::int64_t{1} << 48;
      return Time(milliseconds(std::clamp(from_big_endian(bytes), -farthest, farthest)));
    }
    case ValueType::uuid:
      return format_uuid(fixed_bytes<Uuid>(bytes));
    default:
      return std::string(bytes);
  }
}

}  // namespace ordercast::tables
