#pragma once

#include <memory>

#include "actors/runtime/probe.hpp"

namespace ordercast {

// What a debugger can have done to an aggregate's actor.
enum class Errand { start, stop, reload };

struct Attendance {
  // Null if the actor is not running afterwards.
  SharedProbe probe;
  // Keeps it running.
  std::shared_ptr<const void> pin;
};

}  // namespace ordercast
