#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "actors/core/flow.hpp"
#include "domain/saga.hpp"

namespace ordercast {

// Why a reaction is being run.
struct Cause {
  // Null for a deadline.
  SharedEvent event;
  // An index into subscriptions(), unless it is a deadline.
  std::size_t subscription = 0;

  bool is_deadline() const { return !event; }
  Position position() const { return event ? event->position : 0; }
  HandledMark mark(const AggregateRef& target) const {
    return {position(), event ? handler_of(subscription, target) : "deadline"};
  }
};

// One command on its way to an aggregate.
struct Step {
  SharedFlow flow;
  AggregateRef target;
  // Without one, the step only looks at the aggregate. A pointer, because a step moves often.
  std::shared_ptr<Command> command;
  std::optional<Cause> cause;
  // Of the earlier reactions whose commands were combined with this one.
  std::vector<Cause> earlier_causes;
  // True if the flow's caller waits to hear how this step went.
  bool is_first = false;
  int failures = 0;
  // Keeps the aggregate's actor resident until the step is committed.
  std::shared_ptr<const void> pin;

  HandledMark mark() const { return cause->mark(target); }

  void for_each_cause(const auto& visit) const {
    for (const Cause& earlier : earlier_causes) visit(earlier);
    if (cause) visit(*cause);
  }
};

inline Step step_of(SharedFlow flow, Command command) {
  return {std::move(flow), target_of(command), std::make_shared<Command>(std::move(command))};
}

// The step that carries out a flow's own command.
inline Step first_step(const SharedFlow& flow) {
  Step step = step_of(flow, std::move(flow->request.command));
  step.is_first = true;
  if (flow->request.foregone) step.command.reset();
  return step;
}

}  // namespace ordercast
