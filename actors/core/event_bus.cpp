#include "actors/core/event_bus.hpp"

#include "domain/saga.hpp"

namespace ordercast {

std::vector<Step> steps_after(const Event& event, const StoredEvent& stored,
                              const SharedFlow& flow) {
  std::vector<Step> steps;
  for (Reaction& reaction : reactions_to(event)) {
    Cause cause{{stored.position, reaction.handler()}, stored.id, reaction.subscription};
    steps.push_back({.flow = flow,
                     .target = target_of(reaction.command),
                     .command = std::move(reaction.command),
                     .cause = std::move(cause)});
  }
  return steps;
}

void EventBus::broadcast(std::vector<Step> reactions) {
  if (reactions.empty()) return;
  for (const Step& step : reactions) {
    ++step.flow->open_steps;
    hold_at(step.cause->mark.position);
    wiring_->vitals->reactions(step.cause->subscription).Increment();
  }
  tell(wiring_->directory, messages::Route{std::move(reactions)});
}

void EventBus::reaction_done(Position position) {
  if (--under_way_.at(position) == 0) under_way_.erase(position);
}

}  // namespace ordercast
