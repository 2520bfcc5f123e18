#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "domain/webhooks/event_shape.hpp"

namespace ordercast::schemas {

// True if the field is `whole` itself or lies inside it.
bool is_within(std::string_view field, std::string_view whole);
inline bool overlaps(std::string_view one, std::string_view other) {
  return is_within(one, other) || is_within(other, one);
}

// Copies each field that is there, unless its new place is taken.
void apply_moves(nlohmann::json& data, const std::vector<FieldMove>& moves);

std::string reshaped(std::string_view data, const EventShape& shape);

}  // namespace ordercast::schemas
