#pragma once

#include <concepts>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>

// Values in the form of Cassandra's protocol, version 4: a length, then the bytes.
namespace ordercast::tables {

class WireWriter {
 public:
  std::string bytes;

  void null() { put(null_length); }
  // Leaves the column as it is.
  void unset() { put(unset_length); }
  void value(std::string_view content) {
    put(static_cast<std::int32_t>(content.size()));
    bytes += content;
  }
  // std::int32_t for an int; std::int64_t for a bigint or timestamp.
  template <std::signed_integral Number>
  void number(Number content) {
    put(std::int32_t{sizeof(Number)});
    put(content);
  }
  // A list or set of that many values, or a map of that many pairs.
  void collection(std::size_t count, const WireWriter& elements) {
    put(static_cast<std::int32_t>(sizeof(std::int32_t) + elements.bytes.size()));
    put(static_cast<std::int32_t>(count));
    bytes += elements.bytes;
  }

 private:
  static constexpr std::int32_t null_length = -1;
  static constexpr std::int32_t unset_length = -2;

  template <class Number>
  void put(Number number) {
    boost::endian::native_to_big_inplace(number);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
  }
};

class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  bool is_done() const { return rest_.empty(); }

  std::optional<std::string_view> value() {
    const auto length = take_number<std::int32_t>();
    return length < 0 ? std::nullopt : std::optional(take(length));
  }
  template <std::signed_integral Number>
  std::optional<Number> number() {
    const std::optional<std::string_view> bytes = value();
    return bytes ? std::optional(WireReader(*bytes).take_number<Number>()) : std::nullopt;
  }
  // Its elements, of which a null has none.
  WireReader collection() {
    WireReader elements(value().value_or(""));
    if (!elements.is_done()) elements.take_number<std::int32_t>();
    return elements;
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw std::runtime_error("an answer from Cassandra is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <class Number>
  Number take_number() {
    Number number = 0;
    take(sizeof(number)).copy(reinterpret_cast<char*>(&number), sizeof(number));
    return boost::endian::big_to_native(number);
  }

  std::string_view rest_;
};

}  // namespace ordercast::tables
