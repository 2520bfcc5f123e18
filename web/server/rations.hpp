#pragma once

#include <algorithm>
#include <chrono>

#include "persistence/system/budget.hpp"
#include "web/server/limits.hpp"

namespace ordercast {

// What the connections of one server share out among them.
class Rations {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  Budget requests{limits::held_request_bytes};
  Budget keyless_requests{limits::held_keyless_request_bytes};
  Budget responses{limits::unsent_response_bytes};

  // When a connection that has just been sent a 503 is read again. Clients that retry at once
  // would otherwise take the CPU from the accepted work. One that heeds Retry-After never waits.
  Instant turn_after_refusal(Instant now) {
    constexpr auto spacing = std::chrono::microseconds(1'000'000 / limits::refusals_per_second);
    last_turn_ = std::clamp<Instant>(last_turn_ + spacing, now, now + limits::retry_after);
    return last_turn_;
  }

 private:
  Instant last_turn_;
};

}  // namespace ordercast
