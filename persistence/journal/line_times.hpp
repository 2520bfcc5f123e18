#pragma once

#include <cstdint>
#include <optional>

#include "domain/values/time.hpp"

namespace ordercast {

// As the SQL function `time_at` reads it.
inline std::optional<std::int64_t> microseconds_of(std::optional<Time> time) {
  if (!time) return std::nullopt;
  return time->time_since_epoch().count();
}

}  // namespace ordercast
