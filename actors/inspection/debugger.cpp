#include "actors/inspection/debugger.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace ordercast {

std::vector<DebugAction> Debugger::actions_for(const ActorKind& kind, const Probe* probe) const {
  using enum DebugAction;
  const bool is_aggregate = kind.role == ActorRole::aggregate;
  if (is_aggregate && !core_.is_writer()) return {};
  const ActorDetails actor = probe != nullptr ? probe->details() : ActorDetails();
  if (actor.summary.status == ActorStatus::stopped) {
    return is_aggregate ? std::vector{trace, pause} : std::vector<DebugAction>();
  }
  std::vector<DebugAction> actions{trace};
  if (actor.traced_until) actions.push_back(untrace);
  if (actor.can_pause) actions.push_back(pause);
  if (actor.paused_until && !actor.held.empty()) actions.push_back(step);
  if (actor.paused_until) actions.push_back(resume);
  if (is_aggregate && !actor.paused_until && !actor.traced_until) actions.push_back(stop);
  if (is_aggregate) actions.push_back(reload);
  return actions;
}

void Debugger::act(ActorKind& kind, const std::string& id, DebugAction action,
                   std::chrono::seconds time) {
  const SharedProbe probe = kind.find(id);
  if (!std::ranges::contains(actions_for(kind, probe.get()), action)) {
    throw DebugRefusal(
        "action_not_possible",
        "This actor does not take that action now; its `actions` lists those it does.");
  }
  sweep();
  switch (action) {
    case DebugAction::trace:
    case DebugAction::pause:
      return watch(
          kind.role == ActorRole::system ? Attendance{probe} : attend(kind, id, Errand::start),
          action, time);
    case DebugAction::untrace:
      return probe->trace_until({});
    case DebugAction::step:
      return probe->step();
    case DebugAction::resume:
      return probe->pause_until({});
    case DebugAction::stop:
      if (!attend(kind, id, Errand::stop).probe) return;
      throw DebugRefusal("actor_busy", "The actor has work under way. Reload it, or try again.");
    case DebugAction::reload:
      attend(kind, id, Errand::reload);
  }
}

Attendance Debugger::attend(const ActorKind& kind, const std::string& id, Errand errand) {
  std::optional<Attendance> attendance = core_.attend({kind_named(kind.name).value(), id}, errand);
  if (!attendance) throw DebugRefusal("action_not_possible", "This process is not the writer now.");
  return std::move(*attendance);
}

void Debugger::watch(Attendance actor, DebugAction action, std::chrono::seconds time) {
  const std::lock_guard lock(mutex_);
  if (watched_.size() == limits::watched_actors && !watched_.contains(actor.probe)) {
    throw DebugRefusal(
        "too_many_watched",
        fmt::format("At most {} actors can be paused or traced at once.", limits::watched_actors));
  }
  const Moment end = Moment::clock::now() + time;
  action == DebugAction::pause ? actor.probe->pause_until(end) : actor.probe->trace_until(end);
  watched_.emplace(std::move(actor.probe), std::move(actor.pin));
}

void Debugger::sweep() {
  const std::lock_guard lock(mutex_);
  std::erase_if(watched_, [](const auto& entry) { return !entry.first->is_still_watched(); });
}

}  // namespace ordercast
