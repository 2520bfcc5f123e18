#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "domain/values/time.hpp"

namespace ordercast {

// A statement's argument in PostgreSQL's text form; no value is NULL.
using Parameter = std::optional<std::string>;

// Many values as one argument. Rows travel as one list a column, which `unnest` turns back into
// rows; SOCI's own vector binding would make a round trip for each.
class SqlList {
 public:
  virtual ~SqlList() = default;

  template <class Value>
  void add(const Value& value);

 private:
  virtual void add_text(std::string_view text) = 0;
  virtual void add_null() = 0;
};

// A PostgreSQL array, of any values.
class SqlArray final : public SqlList {
 public:
  template <class Range>
  static SqlArray of(const Range& values) {
    SqlArray array;
    for (const auto& value : values) array.add(value);
    return array;
  }

  std::string text() const { return '{' + elements_ + '}'; }

 private:
  void add_text(std::string_view text) override;
  void add_null() override;

  std::string elements_;
};

// For values that are never empty and hold no line break, such as ids and JSON. The SQL function
// `lines` makes an array of them several times as fast as PostgreSQL reads one.
class SqlLines final : public SqlList {
 public:
  std::string text() const { return lines_.substr(1); }

 private:
  void add_text(std::string_view text) override;
  void add_null() override { lines_ += '\n'; }

  std::string lines_;
};

template <class Value>
Parameter to_parameter(const Value& value) {
  if constexpr (std::same_as<Value, std::nullopt_t>) {
    return std::nullopt;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_parameter(*value) : std::nullopt;
  } else if constexpr (std::same_as<Value, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::integral<Value>) {
    return std::to_string(value);
  } else if constexpr (std::same_as<Value, Time>) {
    return format_time(value);
  } else if constexpr (requires { value.text(); }) {
    return value.text();
  } else {
    return std::string(value);
  }
}

template <class Value>
void SqlList::add(const Value& value) {
  if constexpr (std::convertible_to<Value, std::string_view>) {
    add_text(value);
  } else if (const Parameter text = to_parameter(value)) {
    add_text(*text);
  } else {
    add_null();
  }
}

}  // namespace ordercast
