#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

const Node& anything() {
  static const Node node{Form::anything};
  return node;
}

const Node& nothing() {
  static const Node node{Form::nothing};
  return node;
}

Form type_of(const Json& value) {
  if (value.is_string()) return Form::string;
  if (value.is_number()) return Form::number;
  if (value.is_object()) return Form::object;
  if (value.is_array()) return Form::array;
  return value.is_boolean() ? Form::boolean : Form::null;
}

std::string name_of(const Node& node) {
  constexpr std::array names{"null",     "a boolean", "a number", "a string",
                             "an array", "an object", "anything", "nothing",
                             "an enum",  "allOf",     "anyOf",    "oneOf",
                             "not",      "$ref",      "if",       "unevaluated members"};
  if (!node.is_implicit) return node.is_integer ? "an integer" : names.at(std::size_t(node.form));
  std::string parts;
  for (const Node* part : node.parts) {
    if (!parts.empty()) parts += node.form == Form::all_of ? " with " : " or ";
    parts += name_of(*part);
  }
  return parts;
}

std::pair<const char*, const char*> bound_keywords(Form type) {
  if (type == Form::string) return {"minLength", "maxLength"};
  if (type == Form::array) return {"minItems", "maxItems"};
  if (type == Form::object) return {"minProperties", "maxProperties"};
  return {"minimum", "maximum"};
}

const Node& resolved(const Node& node) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live in their schema.
  return node.form == Form::reference ? resolved(*node.parts[0]) : node;
}

bool matches(const Pattern& pattern, std::string_view text, Budget& budget) {
  budget.spend(1 + text.size() * pattern.instructions() / 512);
  return pattern.matches(text);
}

const Node* schema_of_item(const Node& array, std::size_t index) {
  if (!array.is_tuple) return array.items;
  return index < array.prefix.size() ? array.prefix[index] : array.additional_items;
}

Nodes schemas_of_member(const Node& object, const std::string& name, Budget& budget) {
  Nodes schemas;
  if (const auto named = object.properties.find(name); named != object.properties.end()) {
    schemas.push_back(named->second);
  }
  for (const auto& [pattern, schema] : object.pattern_properties) {
    if (matches(*pattern, name, budget)) schemas.push_back(schema);
  }
  if (schemas.empty() && object.additional_properties) return {object.additional_properties};
  return schemas;
}

}  // namespace ordercast::schemas
