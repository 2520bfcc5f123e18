#pragma once

#include <random>

#include "tests/persistence/schemas/loose_json.hpp"

namespace ordercast::schemas {

// Schemas and documents from one small vocabulary, so that they often meet at an edge.
class RandomSchemas {
 public:
  explicit RandomSchemas(unsigned seed) : random_(seed) {}

  Json schema(int depth = 2) {
    if (below(12) == 0) return below(3) != 0;
    Json made = Json::object();
    const int family = below(depth > 0 ? 6 : 3);
    constexpr std::array types{"number", "string", "integer", "array", "object", "object"};
    if (below(3) != 0) made["type"] = types.at(family);
    for (int count = below(4); count > 0; --count) set_keyword(made, family, depth);
    return made;
  }

  // With one keyword added, replaced or removed, at any depth.
  Json changed(Json given, int depth = 2) {
    if (!given.is_object()) return schema(depth);
    if (given.empty() || below(4) == 0) {
      set_keyword(given, below(depth > 0 ? 6 : 3), depth);
      return given;
    }
    const auto member = std::next(given.begin(), below(int(given.size())));
    const std::string& keyword = member.key();
    const bool holds_many = (keyword.ends_with("Of") && member->is_array()) ||
                            keyword == "prefixItems" || keyword == "properties" ||
                            keyword == "patternProperties" || keyword == "dependentSchemas";
    if (below(3) == 0) {
      given.erase(member);
    } else if (holds_many) {
      Json& part = *std::next(member->begin(), below(int(member->size())));
      part = changed(part, depth - 1);
    } else if (member->is_object() && keyword != "const" && keyword != "dependentRequired") {
      *member = changed(*member, depth - 1);
    } else {
      for (int family = 0; family < 6; ++family) {
        Json fresh;
        for (int tries = 0; tries < 6; ++tries) set_keyword(fresh, family, depth);
        if (fresh.contains(keyword)) *member = fresh[keyword];
      }
    }
    return given;
  }

  Json document(int depth = 2) {
    static const Json scalars =
        loose("[null,true,-1,0,1,2,3,4,6,0.5,1.5,'','a','b','ab','ba','abc','abab']");
    const int kind = depth > 0 ? below(4) : 0;
    if (kind < 2) return scalars[below(int(scalars.size()))];
    Json made = kind == 2 ? Json::array() : Json::object();
    for (int count = below(4); count > 0; --count) {
      (kind == 2 ? made[made.size()] : made[name()]) = document(depth - 1);
    }
    return made;
  }

 private:
  int below(int count) { return int(random_() % count); }
  const char* one_of(std::initializer_list<const char*> words) {
    return words.begin()[below(int(words.size()))];
  }
  const char* name() { return one_of({"a", "b", "ab", "c"}); }
  const char* pattern() { return one_of({"^a", "b$", "^(ab)+$"}); }
  Json inner(int depth) { return below(15) == 0 ? Json{{"$ref", "#"}} : schema(depth - 1); }
  Json list(int depth) {
    Json parts;
    for (int count = below(3); count >= 0; --count) parts.push_back(schema(depth - 1));
    return parts;
  }

  void set_keyword(Json& made, int family, int depth) {
    if (below(5) == 0) return set_general_keyword(made, depth);
    const int choice = below(8);
    if (family == 0 || family == 2) {
      made[one_of({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"})] =
          1 + below(4);
    } else if (family == 1) {
      choice < 3 ? made["pattern"] = pattern()
                 : made[one_of({"minLength", "maxLength"})] = below(4);
    } else if (family == 3) {
      if (choice < 2)
        made[one_of({"minItems", "maxItems", "minContains", "maxContains"})] = below(3);
      if (choice == 2) made["uniqueItems"] = true;
      if (choice == 3 || choice == 4) made["prefixItems"] = list(depth);
      if (choice > 4)
        made[one_of({"items", "items", "contains", "unevaluatedItems"})] = inner(depth);
    } else {
      if (choice == 0) made[one_of({"minProperties", "maxProperties"})] = below(3);
      if (choice == 1) made["required"] = {name()};
      if (choice == 2) made["patternProperties"][pattern()] = inner(depth);
      if (choice == 3)
        made[one_of({"additionalProperties", "unevaluatedProperties", "propertyNames"})] =
            inner(depth);
      if (choice == 4) made["dependentRequired"][name()] = {name()};
      if (choice == 5) made["dependentSchemas"][name()] = schema(depth - 1);
      if (choice > 5) made["properties"][name()] = inner(depth);
    }
  }

  void set_general_keyword(Json& made, int depth) {
    const int choice = below(depth > 0 ? 8 : 3);
    if (choice == 0) made["enum"] = Json::array({document(1), document(0), document(0)});
    if (choice == 1) made["const"] = document(0);
    if (choice == 2)
      made["type"] = Json::array(
          {one_of({"string", "integer", "array"}), one_of({"null", "number", "object"})});
    if (choice == 3) made["not"] = schema(depth - 1);
    if (choice == 4)
      made.update({{"if", schema(depth - 1)}, {one_of({"then", "else"}), schema(depth - 1)}});
    if (choice > 4) made[one_of({"allOf", "anyOf", "oneOf"})] = list(depth);
  }

  std::mt19937 random_;
};

}  // namespace ordercast::schemas
