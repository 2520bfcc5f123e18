#pragma once

#include "persistence/system/budget.hpp"
#include "web/net/event_loop.hpp"
#include "web/server/backlog.hpp"
#include "web/server/refusal_pace.hpp"

namespace ordercast {

// What the connections of one server share out among them.
class Rations {
 public:
  explicit Rations(EventLoop& loop) : loop_(loop) {}

  Budget requests{limits::held_request_bytes};
  Budget keyless_requests{limits::held_keyless_request_bytes};
  Budget responses{limits::unsent_response_bytes};

  RefusalPace::Turn turn_after_refusal() {
    return refusals_.next_turn(std::chrono::steady_clock::now(), backlog_.heard());
  }

  // As Backlog::add.
  bool is_excess(Backlog::Pass& last_heard, Backlog::Instant now) {
    // A timer that is due queues behind the connections that are ready, so it ends the pass.
    if (backlog_.heard() == 0) {
      loop_.post_after(std::chrono::milliseconds(10), [this] { backlog_.end_pass(); });
    }
    return backlog_.add(last_heard, now);
  }

 private:
  EventLoop& loop_;
  Backlog backlog_;
  RefusalPace refusals_;
};

}  // namespace ordercast
