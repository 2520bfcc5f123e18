#pragma once

#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>

#include "persistence/forms/flat_json.hpp"
#include "persistence/forms/json_form.hpp"

// Reads what json_writer.hpp wrote. Only damage makes it throw, so no error here is a caller's.
namespace ordercast {

inline void require_kind(const JsonNode& node, JsonNode::Kind kind) {
  if (node.kind == kind) return;
  throw std::runtime_error("stored JSON has the wrong type at '" + std::string(node.name) + "'");
}

inline std::string_view text_of(const JsonNode& node, JsonNode::Kind kind) {
  require_kind(node, kind);
  return node.text;
}

template <class Value>
Value from_node(const JsonNode& node);

template <class Field>
Field member_of(const JsonNode& object, std::string_view name) {
  require_kind(object, JsonNode::Kind::object);
  for (const JsonNode& member : object) {
    if (member.name == name) return from_node<Field>(member);
  }
  if constexpr (Optional<Field>) return std::nullopt;
  throw std::runtime_error("stored JSON lacks '" + std::string(name) + "'");
}

template <class Value, template <class...> class Members, class... Member>
Value struct_from_node(const JsonNode& object, Members<Member...>) {
  return Value{member_of<std::remove_cvref_t<decltype(std::declval<Value>().*Member::pointer)>>(
      object, Member::name)...};
}

template <class Value>
Value from_node(const JsonNode& node) {
  using Kind = JsonNode::Kind;
  if constexpr (Optional<Value>) {
    if (node.kind == Kind::null) return std::nullopt;
    return from_node<typename Value::value_type>(node);
  } else if constexpr (List<Value>) {
    require_kind(node, Kind::array);
    Value items;
    items.reserve(node.children);
    for (const JsonNode& item : node) {
      items.push_back(from_node<typename Value::value_type>(item));
    }
    return items;
  } else if constexpr (std::same_as<Value, Document>) {
    return Document(node.tree().dump());
  } else if constexpr (requires { Value::most; }) {
    return Value(from_node<std::int64_t>(node));
  } else if constexpr (std::same_as<Value, bool>) {
    return text_of(node, Kind::boolean) == "true";
  } else if constexpr (std::integral<Value>) {
    const std::string_view digits = text_of(node, Kind::number);
    Value number{};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error == std::errc() && end == digits.end()) return number;
    throw std::runtime_error("stored JSON has no whole number at '" + std::string(node.name) + "'");
  } else if constexpr (boost::describe::has_describe_members<Value>::value) {
    return struct_from_node<Value>(node, MembersOf<Value>());
  } else {
    return from_text<Value>(std::string(text_of(node, Kind::string)));
  }
}

template <class Value>
Value from_json_text(std::string_view text) {
  FlatJson json;
  if (const JsonNode* root = json.try_read(text)) return from_node<Value>(*root);
  throw std::runtime_error("stored text is not JSON");
}

}  // namespace ordercast
