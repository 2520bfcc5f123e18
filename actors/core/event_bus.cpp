#include "actors/core/event_bus.hpp"

#include <span>

#include <boost/unordered/unordered_flat_map.hpp>

namespace ordercast {
namespace {

bool absorb_step(Step& first, Step& second) {
  if (first.flow != second.flow || first.target != second.target ||
      !combine(*first.command, *second.command)) {
    return false;
  }
  first.earlier_causes.push_back(std::exchange(*first.cause, std::move(*second.cause)));
  --first.flow->open_steps;
  return true;
}

}  // namespace

void add_steps_after(std::vector<Step>& steps, const Event& event, const SharedEvent& stored,
                     const SharedFlow& flow) {
  for (Reaction& reaction : reactions_to(event)) {
    steps.push_back(step_of(flow, std::move(reaction.command)));
    steps.back().cause = {stored, reaction.subscription};
  }
}

void EventBus::broadcast(const Event& event, const SharedEvent& stored, const SharedFlow& flow) {
  const std::size_t first = ready_.size();
  add_steps_after(ready_, event, stored, flow);
  count_from(first);
}

void EventBus::broadcast(std::vector<Step> reactions) {
  const std::size_t first = ready_.size();
  std::ranges::move(reactions, std::back_inserter(ready_));
  count_from(first);
}

void EventBus::count_from(std::size_t first) {
  for (const Step& step : std::span(ready_).subspan(first)) {
    ++step.flow->open_steps;
    hold_at(step.cause->position());
    wiring_->vitals->reactions(step.cause->subscription).Increment();
  }
}

std::vector<Step> EventBus::take_ready() {
  // Reserved, so that no step moves while `latest` points into it.
  std::vector<Step> steps;
  steps.reserve(ready_.size());
  boost::unordered_flat_map<std::string_view, Step*, std::hash<std::string_view>> latest(
      ready_.size());
  for (Step& next : ready_) {
    const auto earlier = latest.find(next.target.id);
    if (earlier != latest.end() && absorb_step(*earlier->second, next)) continue;
    Step& step = steps.emplace_back(std::move(next));
    latest[step.target.id] = &step;
  }
  ready_.clear();
  return steps;
}

void EventBus::reaction_done(Position position) {
  if (--under_way_.at(position) == 0) under_way_.erase(position);
}

}  // namespace ordercast
