#pragma once

#include <chrono>
#include <cstdint>
#include <utility>

#include "web/server/limits.hpp"

namespace ordercast {

// Requests can queue for the server's thread, where no other limit sees them, and a health check
// then waits behind them all. That queue's length shows as the number of connections that are
// heard in one pass over those that are ready.
//
// A burst is let in whole. After a pass that is longer still, passes are kept short by refusing
// their excess, until there has been none for a while.
class Backlog {
 public:
  using Instant = std::chrono::steady_clock::time_point;
  using Pass = std::uint64_t;

  std::size_t heard() const { return heard_; }
  void end_pass() {
    heard_ = 0;
    ++pass_;
  }

  // True if the request is one too many. Its connection keeps `last_heard`, which starts at 0.
  bool add(Pass& last_heard, Instant now) {
    if (std::exchange(last_heard, pass_) != pass_) ++heard_;
    if (heard_ <= (now < strict_until_ ? limits::overloaded_backlog : limits::backlog))
      return false;
    strict_until_ = now + limits::overload_memory;
    return true;
  }

 private:
  Pass pass_ = 1;
  std::size_t heard_ = 0;
  Instant strict_until_;
};

}  // namespace ordercast
