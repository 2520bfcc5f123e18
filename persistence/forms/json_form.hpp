#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>

#include "domain/values/amounts.hpp"
#include "domain/values/text.hpp"
#include "domain/values/time.hpp"
#include "persistence/forms/json_tree.hpp"

// The JSON form of any value, derived from its Boost.Describe description: a struct is an object,
// an enumerator is its name, and an absent optional is left out.
namespace ordercast {

template <class Value>
using MembersOf = boost::describe::describe_members<Value, boost::describe::mod_public>;

template <class Value>
concept Optional = std::same_as<Value, std::optional<typename Value::value_type>>;
template <class Value>
concept List = std::same_as<Value, std::vector<typename Value::value_type>>;

template <class Enum>
const char* enum_name(Enum value) {
  return boost::describe::enum_to_string(value, "unknown");
}

template <class Enum>
Enum enum_named(const std::string& name) {
  Enum value{};
  if (boost::describe::enum_from_string(name.c_str(), value)) return value;
  std::string names;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
      [&](auto each) { names.append(names.empty() ? "" : ", ").append(each.name); });
  throw InvalidValue("must be one of: " + names);
}

// For the values whose form is a string. Throws if the text is not a valid Value.
template <class Value>
Value from_text(std::string text) {
  if constexpr (std::same_as<Value, Time>) {
    return parse_time(text);
  } else if constexpr (std::is_enum_v<Value>) {
    return enum_named<Value>(text);
  } else {
    return Value(std::move(text));
  }
}

}  // namespace ordercast
