#pragma once

#include "persistence/schemas/node.hpp"
#include "persistence/schemas/schema.hpp"

namespace ordercast::schemas {

// Validators differ in whether they check `format`.
enum class Formats { checked, ignored };

// Throws TooComplex when the budget runs out.
class Validator {
 public:
  using Outcome = std::optional<Violation>;

  Validator(Budget& budget, Formats formats) : budget_(budget), formats_(formats) {}

  Outcome violation(const Node& node, const Json& value);
  bool accepts(const Node& node, const Json& value) { return !violation(node, value); }

 private:
  Outcome check_type(const Node& node, const Json& value);
  Outcome check_string(const Node& node, const std::string& text);
  Outcome check_array(const Node& node, const Json& array);
  Outcome check_object(const Node& node, const Json& object);
  Outcome check_member(const Node& node, const std::string& name, const Json& object);
  Outcome check_values(const Node& node, const Json& value);
  Outcome check_alternatives(const Node& node, const Json& value);
  Outcome check_unevaluated(const Node& node, const Json& value);
  // Marks, by position, the items or members of a value that a node which accepts it speaks of.
  void mark_evaluated(const Node& node, const Json& value, std::vector<bool>& marks);
  std::string key_of(const Json& value);

  Budget& budget_;
  Formats formats_;
};

}  // namespace ordercast::schemas
