#pragma once

#include <deque>
#include <functional>
#include <tuple>

#include "persistence/compatibility/compatibility.hpp"
#include "persistence/schemas/limits.hpp"
#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

struct Difference {
  std::string rule;
  // From the nodes that were compared.
  std::string path;
  std::string detail;
  // A schema that demands only what the reader demands here, for finding a witness.
  const Node* probe = nullptr;
};

// Each list stops at limits::findings.
struct Differences {
  std::vector<Difference> list;
  // What Confluent lets pass although it can break a reader, and so this does too.
  std::vector<Difference> allowances;

  bool empty() const { return list.empty(); }
  void add(Difference difference);
  void allow(Difference difference);
};

// Compares two schemas keyword by keyword, as Confluent Schema Registry does, and also looks at the
// keywords that it passes over. No difference and no allowance means that under STRICT the reader
// accepts all that the writer does. Throws TooComplex.
class Comparison {
 public:
  explicit Comparison(Policy policy) : policy_(policy) {}

  // The probes live as long as this.
  Differences compare(const Node& writer, const Node& reader);

 private:
  using Key = std::tuple<const Node*, const Node*, Policy>;
  // Puts a probe for a part into one for the whole.
  using Enclose = std::function<Node(const Node*)>;

  // comparison.cpp
  Differences compare_forms(const Node& writer, const Node& reader);
  // For `not` and `if`, under which leniency would work the wrong way.
  bool fits_strictly(const Node& writer, const Node& reader);
  void nest(Differences& outer, Differences inner, const std::string& path,
            const Enclose& enclose = nullptr);
  const Node* probe(Node node);

  // combinator_rules.cpp
  std::optional<Differences> compare_with_a_part(const Node& writer, const Node& reader);
  Differences compare_combinators(const Node& writer, const Node& reader);
  Differences match_parts(const Node& writer, const Node& reader);
  Differences compare_conditionals(const Node& writer, const Node& reader);
  Differences compare_unevaluated(const Node& writer, const Node& reader);

  // scalar_rules.cpp
  void compare_bounds(const Node& writer, const Node& reader, Differences& found);
  void compare_numbers(const Node& writer, const Node& reader, Differences& found);
  void compare_strings(const Node& writer, const Node& reader, Differences& found);
  Differences compare_values(const Node& writer, const Node& reader);

  // array_rules.cpp
  void compare_arrays(const Node& writer, const Node& reader, Differences& found);
  void compare_tuples(const Node& writer, const Node& reader, Differences& found);
  void compare_contains(const Node& writer, const Node& reader, Differences& found);

  // object_rules.cpp
  void compare_objects(const Node& writer, const Node& reader, Differences& found);
  void compare_required(const Node& writer, const Node& reader, Differences& found);
  void compare_property(const Node& writer, const Node& reader, const std::string& name,
                        Differences& found);
  void compare_patterns(const Node& writer, const Node& reader, Differences& found);
  void compare_additional(const Node& writer, const Node& reader, Differences& found);
  void compare_dependencies(const Node& writer, const Node& reader, Differences& found);
  void compare_across_parts(const Node& writer, const Node& reader, Differences& found);
  bool sends_nothing_undeclared(const Node& writer) const;

  Policy policy_;
  Budget budget_{limits::comparison_steps};
  int depth_ = 0;
  // A pair in progress counts as fitting, which is what lets recursive schemas be compared.
  std::map<Key, Differences> known_;
  // The pairs that fit, oldest first. Each may rest on one before it that is still in progress.
  std::vector<Key> fitting_;
  std::deque<Node> probes_;
};

inline bool is_nothing(const Node* node) {
  return node != nullptr && resolved(*node).form == Form::nothing;
}

}  // namespace ordercast::schemas
