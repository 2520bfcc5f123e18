#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "domain/values/id.hpp"
#include "persistence/forms/json_writer.hpp"
#include "web/http/problem.hpp"

// Reading what a client sent. Whatever is wrong is thrown as a Problem that names the field.
namespace ordercast {

// Refuses what is not JSON, is nested too deeply or holds a NUL. An empty body reads as {}.
Json parse_body(std::string_view body);

// Path or query parameters as an object of strings, for Fields to read.
Json parameters_of(const NamedValues& values);

// The UUID in the path's {id} or another `name`. Anything else there names nothing, so it is a 404.
Uuid id_in_path(const HttpRequest& request, std::string_view what, std::string_view name = "id");

// Throw InvalidValue.
std::int64_t integer_in(const Json& value);
const std::string& string_in(const Json& value);

template <class Value>
Value value_in(const Json& value) {
  if constexpr (std::same_as<Value, bool>) {
    if (!value.is_boolean()) throw InvalidValue("must be true or false");
    return value.get<bool>();
  } else if constexpr (std::same_as<Value, std::int64_t> || requires { Value::most; }) {
    return Value(integer_in(value));
  } else if constexpr (std::same_as<Value, Document>) {
    if (!value.is_object()) throw InvalidValue("must be an object");
    return Document(value.dump());
  } else {
    return from_text<Value>(string_in(value));
  }
}

// The members of one JSON object. A null counts as absent.
class Fields {
 public:
  // Refuses members that are not `known`. The object must outlive this.
  Fields(const Json& object, std::initializer_list<std::string_view> known,
         std::string pointer = "");

  // For an object that may have any members.
  static Fields open(const Json& object, std::string pointer) {
    return {std::move(pointer), object};
  }

  const Json* find(std::string_view name) const;
  std::string pointer_to(std::string_view name) const;
  [[noreturn]] void refuse(std::string_view name, std::string detail) const;

  // Runs `read` on the member, and gives an InvalidValue from it the member's pointer.
  template <class Read>
  auto read(std::string_view name, Read read) const -> std::optional<decltype(read(Json()))> {
    const Json* value = find(name);
    if (value == nullptr) return std::nullopt;
    try {
      return read(*value);
    } catch (const InvalidValue& error) {
      refuse(name, error.what());
    }
  }

  template <class Value>
  std::optional<Value> optional(std::string_view name) const {
    return read(name, value_in<Value>);
  }

  template <class Value>
  Value required(std::string_view name) const {
    std::optional<Value> value = optional<Value>(name);
    if (!value) refuse(name, "is required");
    return std::move(*value);
  }

  std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                      std::int64_t most) const;
  // The same, written as a string, as in a query.
  std::optional<std::int64_t> digits(std::string_view name, std::int64_t least,
                                     std::int64_t most) const;
  // Null if absent.
  const Json* array(std::string_view name, std::size_t least, std::size_t most) const;

  // An array, with `read` run on each item.
  template <class Read>
  auto items(std::string_view name, std::size_t least, std::size_t most, Read read) const
      -> std::optional<std::vector<decltype(read(Json()))>> {
    const Json* given = array(name, least, most);
    if (given == nullptr) return std::nullopt;
    std::vector<decltype(read(Json()))> values;
    try {
      for (const Json& item : *given) values.push_back(read(item));
    } catch (const InvalidValue& error) {
      throw invalid_field(pointer_to(name) + '/' + std::to_string(values.size()), error.what());
    }
    return values;
  }

 private:
  Fields(std::string pointer, const Json& object);

  const Json& object_;
  std::string pointer_;
};

}  // namespace ordercast
