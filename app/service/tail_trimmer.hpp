#pragma once

#include "actors/outbox/outbox_tail.hpp"
#include "persistence/system/clock.hpp"
#include "web/net/event_loop.hpp"

namespace ordercast {

// New events push out old ones, so without this an idle service would keep those of its last burst.
inline void keep_trimming(OutboxTail& tail, EventLoop& loop) {
  static constexpr std::chrono::seconds period(20);
  loop.post_after(period, [&tail, &loop] {
    tail.forget_before(system_time() - period);
    keep_trimming(tail, loop);
  });
}

}  // namespace ordercast
