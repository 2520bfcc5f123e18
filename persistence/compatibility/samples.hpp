#pragma once

#include <functional>
#include <optional>

#include "persistence/schemas/node.hpp"

namespace ordercast::schemas {

// Tries scalars of one type that lie at and around the edges which the nodes draw.
std::optional<Json> first_sample(Form type, const Nodes& nodes, Budget& budget,
                                 const std::function<bool(const Json&)>& will_do);

// Text that is likely to match. Each repetition runs `stretch` times more than it must, where it
// may, and `variant` chooses among alternatives and among the characters of a class.
std::string sample_matching(const Pattern& pattern, std::size_t stretch, std::size_t variant,
                            Budget& budget);

}  // namespace ordercast::schemas
