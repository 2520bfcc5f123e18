#pragma once

#include <optional>

#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

// A document that `accepting` accepts and that both `probe` and `refusing` refuse, whether or not
// formats are checked. The search is bounded, so finding none proves nothing.
std::optional<Json> find_witness(const Node& accepting, const Node& probe, const Node& refusing);

}  // namespace ordercast::schemas
