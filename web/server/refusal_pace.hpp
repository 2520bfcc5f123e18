#pragma once

#include <algorithm>
#include <chrono>

#include "web/server/limits.hpp"

namespace ordercast {

// Lines up the connections that are sent a 503. Clients that retry at once would otherwise take the
// CPU from the accepted work. One that heeds Retry-After never waits.
class RefusalPace {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  struct Turn {
    // When the connection is read again.
    Instant start;
    std::chrono::seconds retry_after = limits::shortest_retry_after;
  };

  // `backlog` is the number of connections heard in this pass. It grows if the pace is too fast for
  // this machine, and then everyone would queue behind the refusals, so the pace slackens.
  Turn next_turn(Instant now, std::size_t backlog) {
    constexpr auto least_spacing =
        std::chrono::microseconds(1'000'000 / limits::refusals_per_second);
    constexpr int usual = 128;
    const auto spacing = least_spacing * std::clamp(int(backlog), usual, 4 * usual) / usual;
    last_ = std::clamp<Instant>(last_ + spacing, now, now + limits::longest_refusal_pause);
    return {last_, std::max(ceil<std::chrono::seconds>(last_ - now), limits::shortest_retry_after)};
  }

 private:
  Instant last_;
};

}  // namespace ordercast
