#pragma once

#include <chrono>
#include <functional>

#include "domain/values/time.hpp"

namespace ordercast {

// Code that depends on the time takes a Clock, so that a test can move it.
using Clock = std::function<Time()>;

inline Time system_time() {
  return floor<Time::duration>(std::chrono::system_clock::now());
}

}  // namespace ordercast
