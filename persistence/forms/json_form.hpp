#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>
#include <nlohmann/json.hpp>

#include "domain/values/amounts.hpp"
#include "domain/values/text.hpp"
#include "domain/values/time.hpp"

// Reads the JSON form of any value, derived from its Boost.Describe description: a struct is an
// object, an enumerator is its name, and an absent optional is left out. json_writer.hpp writes it.
namespace ordercast {

using Json = nlohmann::json;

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

template <class Value>
Value from_form(const Json& form);

template <class Owner, class Field>
Field field_from_form(const Json& object, const char* name, Field Owner::*) {
  if constexpr (Optional<Field>) {
    if (!object.contains(name)) return std::nullopt;
  }
  return from_form<Field>(object.at(name));
}

template <class Value, template <class...> class Members, class... Member>
Value struct_from_form(const Json& object, Members<Member...>) {
  return Value{field_from_form(object, Member::name, Member::pointer)...};
}

// Throws if the form is not a valid Value.
template <class Value>
Value from_form(const Json& form) {
  if constexpr (Optional<Value>) {
    if (form.is_null()) return std::nullopt;
    return from_form<typename Value::value_type>(form);
  } else if constexpr (List<Value>) {
    Value items;
    for (const Json& item : form.get_ref<const Json::array_t&>()) {
      items.push_back(from_form<typename Value::value_type>(item));
    }
    return items;
  } else if constexpr (std::same_as<Value, Time>) {
    return parse_time(form.get_ref<const std::string&>());
  } else if constexpr (std::same_as<Value, Document>) {
    return Document(form.dump());
  } else if constexpr (requires(Value value) { value.text(); }) {
    return Value(form.get_ref<const std::string&>());
  } else if constexpr (requires { Value::most; }) {
    return Value(form.get<std::int64_t>());
  } else if constexpr (std::is_enum_v<Value>) {
    return enum_named<Value>(form.get_ref<const std::string&>());
  } else if constexpr (boost::describe::has_describe_members<Value>::value) {
    return struct_from_form<Value>(form, MembersOf<Value>());
  } else {
    return form.get<Value>();
  }
}

}  // namespace ordercast
