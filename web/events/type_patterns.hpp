#pragma once

#include <string>

#include <fmt/format.h>

#include "domain/values/invalid_value.hpp"
#include "persistence/forms/event_catalogue.hpp"

namespace ordercast {

// A pattern that matches nothing is a typing mistake, and would lose events in silence.
inline void require_type_pattern(const std::string& pattern) {
  if (!published_types_matching({pattern}).empty()) return;
  throw InvalidValue(fmt::format("must be *, a prefix such as order.*, or one of: {}",
                                 fmt::join(published_types_matching({"*"}), ", ")));
}

}  // namespace ordercast
