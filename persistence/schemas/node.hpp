#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "persistence/schemas/budget.hpp"
#include "persistence/schemas/pattern.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {

// A schema of any draft is read into nodes that each say one kind of thing. Where it says several,
// as with `type` beside `enum`, they become the parts of an implicit all_of; a list of types
// becomes an implicit any_of.
enum class Form {
  // The types of JSON.
  null,
  boolean,
  number,
  string,
  array,
  object,
  // The schemas `true` and `false`.
  anything,
  nothing,
  // `enum` or `const`.
  values,
  // These apply their parts to the value itself.
  all_of,
  any_of,
  one_of,
  negation,
  reference,
  conditional,
  unevaluated,
};

struct Node;
using Nodes = std::vector<const Node*>;

struct PatternProperty {
  const Pattern* pattern;
  const Node* schema;
};

// A null pointer stands for a keyword that is absent.
struct Node {
  Form form = Form::anything;
  // The schema that it was read from.
  const Json* source = nullptr;
  bool is_implicit = false;
  // Without `type`, the keywords of one type let all other types pass.
  bool demands_type = false;

  // Inclusive bounds on measure_of() the value.
  const Json* least = nullptr;
  const Json* most = nullptr;

  // Numbers.
  bool is_integer = false;
  const Json* above = nullptr;
  const Json* below = nullptr;
  const Json* multiple_of = nullptr;

  // Strings.
  const Pattern* pattern = nullptr;
  const Json* format = nullptr;
  const Json* content_encoding = nullptr;
  const Json* content_media_type = nullptr;

  // Arrays. A tuple has a prefix and additional items; any other array has `items`.
  const Node* items = nullptr;
  bool is_tuple = false;
  Nodes prefix;
  const Node* additional_items = nullptr;
  bool has_unique_items = false;
  const Node* contains = nullptr;
  Number least_contained = 1;
  Number most_contained = std::numeric_limits<Number>::infinity();

  // Objects.
  std::map<std::string, const Node*> properties;
  std::vector<PatternProperty> pattern_properties;
  const Node* additional_properties = nullptr;
  const Node* property_names = nullptr;
  std::set<std::string> required;
  std::map<std::string, std::set<std::string>> dependent_required;
  std::map<std::string, const Node*> dependent_schemas;

  // It has a keyword for all further items or members, even if that is just `true`.
  bool evaluates_all = false;

  // By canonical() text.
  std::map<std::string, const Json*> values;

  // A conditional has `if`, `then` and `else`. An unevaluated has the rest of its schema, and keeps
  // its own two keywords as the additional items and properties.
  Nodes parts;
  // For a conditional, the other keywords of its schema, which hold on both branches.
  Nodes siblings;
};

// The nodes of `true` and `false`.
const Node& anything();
const Node& nothing();

inline bool is_type(Form form) {
  return form <= Form::object;
}
Form type_of(const Json& value);
// Such as "an integer", or "oneOf".
std::string name_of(const Node& node);
// The keywords of `least` and `most`.
std::pair<const char*, const char*> bound_keywords(Form type);

// What a chain of references ends in.
const Node& resolved(const Node& node);

bool matches(const Pattern& pattern, std::string_view text, Budget& budget);

// What an array's item or an object's member must fit. Null, or none, if anything will do.
const Node* schema_of_item(const Node& array, std::size_t index);
Nodes schemas_of_member(const Node& object, const std::string& name, Budget& budget);

}  // namespace ordercast::schemas
