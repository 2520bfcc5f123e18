#pragma once

#include <nlohmann/json.hpp>

namespace ordercast {

// Spells out the short form of schemas that docs/api.md explains.
class SchemaSpeller {
 public:
  // `named` holds the shared schemas, in the short form.
  explicit SchemaSpeller(nlohmann::json named);

  nlohmann::json spell(const nlohmann::json& brief) const;
  nlohmann::json spell_named() const;
  // Both take a schema that is spelled out.
  nlohmann::json example_of(const nlohmann::json& schema) const;
  nlohmann::json resolve(const nlohmann::json& schema) const;

 private:
  nlohmann::json spell_type(const std::string& type) const;
  nlohmann::json spell_keywords(nlohmann::json schema) const;
  void add_fields(nlohmann::json& schema, const nlohmann::json& fields, bool is_request) const;

  nlohmann::json named_;
};

// Removes a member and returns it, or null if there is none.
nlohmann::json take_member(nlohmann::json& object, const char* name);

// The name of a field or parameter, which ends in a question mark if it is optional.
struct MarkedName {
  explicit MarkedName(const std::string& marked)
      : is_optional(marked.ends_with('?')), name(marked, 0, marked.find('?')) {}

  bool is_optional;
  std::string name;
};

}  // namespace ordercast
