#pragma once

#include <map>
#include <vector>

#include "actors/core/messages.hpp"

namespace ordercast {

// Appends the steps with which the saga reacts to an event.
void add_steps_after(std::vector<Step>& steps, const Event& event, const SharedEvent& stored,
                     const SharedFlow& flow);

// Gathers reactions for their aggregates, and knows which events still have some under way.
// It is part of the journal, so every aggregate hears of events in the outbox's order.
class EventBus {
 public:
  explicit EventBus(SharedWiring wiring) : wiring_(std::move(wiring)) {}

  void broadcast(const Event& event, const SharedEvent& stored, const SharedFlow& flow);
  // For reactions that an earlier writer left undone.
  void broadcast(std::vector<Step> reactions);
  // The reactions since the last call, as few steps as they can be combined into.
  std::vector<Step> take_ready();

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
  void count_from(std::size_t first);

  SharedWiring wiring_;
  std::vector<Step> ready_;
  std::map<Position, int> under_way_;
};

}  // namespace ordercast
