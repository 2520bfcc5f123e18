#include "persistence/schemas/runaway_check.hpp"

#include <fmt/core.h>

#include "persistence/schemas/limits.hpp"

namespace ordercast::schemas {
namespace {

// Of the subschemas that a node applies to the value itself. Zero while it is being measured.
struct Reach {
  std::size_t count = 0;
  int chain = 0;
};

struct ReachMeter {
  Reach measure(const Node& node, int depth) {
    const auto [known, is_new] = reaches.try_emplace(&node);
    if (!is_new && known->second.count == 0) {
      documents.refuse(*node.source, "refers to itself without ever reaching a property or item");
    }
    if (!is_new) return known->second;
    Nodes applied = node.parts;
    for (const auto& [name, schema] : node.dependent_schemas) applied.push_back(schema);
    Reach reach{1, 0};
    for (const Node* part : applied) {
      const Reach inner =
          depth < limits::subschema_chain ? measure(*part, depth + 1) : Reach{1, depth};
      reach = {reach.count + inner.count, std::max(reach.chain, inner.chain + 1)};
    }
    if (reach.chain > limits::subschema_chain || reach.count > limits::subschemas_per_value) {
      documents.refuse(*node.source,
                       fmt::format("applies more than {} subschemas to one value, or chains more "
                                   "than {} references and combinators",
                                   limits::subschemas_per_value, limits::subschema_chain));
    }
    return reaches[&node] = reach;
  }

  const Documents& documents;
  std::unordered_map<const Node*, Reach> reaches;
};

}  // namespace

void refuse_runaways(const std::deque<Node>& nodes, const Documents& documents) {
  ReachMeter meter{documents};
  for (const Node& node : nodes) meter.measure(node, 0);
}

}  // namespace ordercast::schemas
