#include "actors/core/aggregate_shell.hpp"

#include <ranges>

#include "actors/core/step_trace.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast {
namespace {

std::string_view cause_of(const Step& step) {
  if (step.cause && !step.cause->is_deadline()) return step.cause->event->id;
  const SharedEvent& follows = step.flow->request.follows;
  return follows ? follows->id : step.flow->correlation_id;
}

std::shared_ptr<StoredEvent> outbox_row(const Event& event, const Step& step, std::int64_t version,
                                        Time now) {
  const EventType type = type_of(event);
  return keep_event({.id = format_uuid(new_uuid()),
                     .type = type.name,
                     .schema_version = type.schema_version,
                     .aggregate_type = name_of(step.target.kind),
                     .aggregate_id = step.target.id,
                     .aggregate_version = version,
                     .ordering_key = ordering_key_of(event),
                     .correlation_id = step.flow->correlation_id,
                     .causation_id = cause_of(step),
                     .traceparent = step.flow->request.traceparent,
                     .time = now,
                     .payload = encode_event(event),
                     .is_fresh = true});
}

SharedFlow unless_firm(const std::weak_ptr<Flow>& known) {
  SharedFlow flow = known.lock();
  return flow && !flow->is_firm ? flow : nullptr;
}

}  // namespace

AggregateShell::AggregateShell(Self<Handle> self, SharedWiring wiring, Origin origin)
    : self_(self), wiring_(std::move(wiring)), is_loading_(origin == Origin::stored) {}

void AggregateShell::on(messages::Run message) {
  receive(std::move(message.step));
}

void AggregateShell::on(messages::Loaded message) {
  is_loading_ = false;
  undecoded_ = std::move(message.state);
  receive_waiting();
}

void AggregateShell::on(messages::EarlierFlowFirm) {
  receive_waiting();
}

void AggregateShell::on(messages::Reload message) {
  if (!is_loading_) reload(message.aggregate);
}

// A deadline stays due in the database, so one that comes during a pause need not be kept.
bool AggregateShell::accepts_hold(const messages::Run& message) {
  const Step& step = message.step;
  if (step.cause && step.cause->is_deadline()) {
    tell(wiring_->journal, messages::StepDropped{step.flow});
    return false;
  }
  tell(wiring_->journal, messages::FlowHeld{step.flow});
  return true;
}

void AggregateShell::describe(const messages::Run& message, MessageLabel& label) {
  label = label_of(message.step);
}

void AggregateShell::report(SelfReport& report) const {
  report.version = undecoded_ ? undecoded_->version : snapshot_.version;
  report.state = snapshot_.state;
  report.waiting = std::ssize(waiting_);
}

void AggregateShell::receive_waiting() {
  barrier_.reset();
  for (Step& step : std::exchange(waiting_, {})) receive(std::move(step));
}

void AggregateShell::receive(Step step) {
  if (is_loading_ || (barrier_ && step.flow->rank >= *barrier_)) {
    Turn::current->outcome = "waits";
    return waiting_.push_back(std::move(step));
  }
  try {
    run(step);
  } catch (const std::exception& error) {
    restart(std::move(step), error);
  }
}

void AggregateShell::run(Step& step) {
  if (undecoded_) snapshot_ = undecoded_->decode(step.target.kind);
  undecoded_.reset();
  while (!provisional_.empty() && !unless_firm(provisional_.front())) provisional_.pop_front();

  const Time now = wiring_->clock();
  auto [decision, after] =
      step.command ? execute(snapshot_, *step.command, now) : Transition{.after = snapshot_};
  if (decision.standing == Standing::unless_provisional_undone && waits_for_earlier_flow(step)) {
    return;
  }

  std::vector<NewEvent> events;
  std::int64_t version = snapshot_.version;
  for (Event& event : decision.events) {
    auto stored = outbox_row(event, step, std::min(++version, after.version), now);
    events.push_back({std::move(event), std::move(stored)});
  }
  note_in_turn(step, events, decision.refusal);
  if (decision.standing == Standing::provisional) provisional_.emplace_back(step.flow);
  const std::int64_t version_before = std::exchange(snapshot_, after).version;
  tell(wiring_->journal, messages::StepDone{std::move(step), version_before, std::move(after),
                                            std::move(events), decision.refusal});
}

// A flow only ever waits for an earlier one, so no two can wait for each other.
bool AggregateShell::waits_for_earlier_flow(Step& step) {
  for (const std::weak_ptr<Flow>& known : std::views::reverse(provisional_)) {
    SharedFlow earlier = unless_firm(known);
    if (!earlier || earlier->rank >= step.flow->rank) continue;
    Turn::current->outcome = "waits";
    barrier_ = step.flow->rank;
    waiting_.push_front(std::move(step));
    tell(wiring_->journal, messages::WakeWhenFirm{std::move(earlier), self_.handle()});
    return true;
  }
  return false;
}

// Forgets the state and reads it again, once all that this actor has decided is committed.
void AggregateShell::reload(const AggregateRef& aggregate) {
  snapshot_ = {};
  undecoded_.reset();
  is_loading_ = true;
  tell(wiring_->journal, messages::LoadAfterCommit{{aggregate, self_.handle()}});
}

void AggregateShell::restart(Step step, const std::exception& error) {
  Turn::current->outcome = "failed";
  Turn::current->probe.note_restart();
  Turn::current->probe.note_error(error.what());
  reload(step.target);
  if (++step.failures < limits::reaction_attempts) return waiting_.push_front(std::move(step));

  const SharedFlow flow = step.flow;
  const Correlation correlation(flow->correlation_id);
  spdlog::error("{} {} keeps failing: {}", name_of(step.target.kind), step.target.id, error.what());
  tell(wiring_->journal, messages::StepDone{.step = std::move(step), .failure = error.what()});
}

}  // namespace ordercast
