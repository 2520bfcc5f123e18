#pragma once

#include <atomic>
#include <chrono>
#include <memory>

#include "actors/runtime/host.hpp"

namespace ordercast {

// Sends an actor one `Message` however often it is set before the actor has reset it. Copies share
// their state, and any thread may set one.
template <class Message>
class Alarm {
 public:
  template <class Handle>
  void set(const Handle& actor, std::chrono::milliseconds delay = {}) const {
    if (is_set_->exchange(true)) return;
    if (delay.count() == 0) return tell(actor, Message{});
    tell_after(delay, actor, Message{});
  }

  void reset() const { *is_set_ = false; }

 private:
  std::shared_ptr<std::atomic<bool>> is_set_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace ordercast
