#pragma once

#include <map>
#include <vector>

#include "actors/core/messages.hpp"

namespace ordercast {

// The steps with which the saga reacts to an event.
std::vector<Step> steps_after(const Event& event, const StoredEvent& stored,
                              const SharedFlow& flow);

// Hands reactions to their aggregates, and knows which events still have some under way.
// It is part of the journal, so every aggregate hears of events in the outbox's order.
class EventBus {
 public:
  explicit EventBus(SharedWiring wiring) : wiring_(std::move(wiring)) {}

  void broadcast(std::vector<Step> reactions);
  void reaction_done(Position position);
  // Keeps the checkpoint before this event.
  void hold_at(Position position) { ++under_way_[position]; }

  std::int64_t events_under_way() const { return std::ssize(under_way_); }
  bool is_quiet() const { return under_way_.empty(); }
  // The position up to which every reaction has reached the journal.
  Position checkpoint(Position head) const {
    return is_quiet() ? head : under_way_.begin()->first - 1;
  }

 private:
  SharedWiring wiring_;
  std::map<Position, int> under_way_;
};

}  // namespace ordercast
