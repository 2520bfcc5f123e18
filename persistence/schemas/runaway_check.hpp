#pragma once

#include <deque>

#include "persistence/schemas/documents.hpp"
#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

// Throws InvalidSchema if checking one value could go round in a circle, or fan out past the
// limits. A cycle that passes through a property or an item ends with the document, and is fine.
void refuse_runaways(const std::deque<Node>& nodes, const Documents& documents);

}  // namespace ordercast::schemas
