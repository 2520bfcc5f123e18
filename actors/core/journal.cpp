#include "actors/core/journal.hpp"

#include <algorithm>
#include <iterator>

namespace ordercast {
namespace {

// Small enough to stay in the processor's cache, and to let a burst's first orders commit early.
constexpr std::size_t wave_weight = 48;
// A reaction that takes longer is stuck, and is not awaited.
constexpr int most_rounds_per_wave = 6;

void make_firm(Flow& flow) {
  flow.is_firm = true;
  for (const auto& wake : std::exchange(flow.when_firm, {})) wake();
}

}  // namespace

void Journal::on(messages::Admit message) {
  admitted_.push_back(std::move(message.step));
  plan_round();
}

void Journal::on(messages::StepDone done) {
  const SharedFlow& flow = done.step.flow;
  if (!done.failure && done.step.target == flow->subject) flow->outcome.subject = done.after;
  if (done.step.is_first) record_first_step(done);
  if (done.step.cause) record_reaction(done);
  if (!done.events.empty()) record_change(done);
  aftermath_.pins.push_back(std::move(done.step.pin));
  finish_step(flow);
  if (done.step.cause && !done.step.cause->is_deadline()) {
    reactions_done_.push_back(std::move(done.step));
  }
  plan_round();
}

void Journal::record_first_step(messages::StepDone& done) {
  Flow& flow = *done.step.flow;
  flow.outcome.refusal = done.refusal;
  flow.outcome.failure = done.failure;
  flow.outcome.subject_at_first = flow.outcome.subject;
  if (flow.request.unparks && !done.failure) batch_.unparked.push_back(*flow.request.unparks);
  if (done.events.empty()) return;
  flow.rank = head_ + 1;
  if (flow.request.details) batch_.details.push_back(*flow.request.details);
  // With the first effect, so that a crash before the answer cannot let the request run twice.
  if (flow.request.claim) record_key(flow);
}

void Journal::record_reaction(const messages::StepDone& done) {
  const Step& step = done.step;
  step.for_each_cause([&](const Cause& cause) {
    if (done.failure) {
      batch_.parked.push_back({format_uuid(new_uuid()), cause.mark(step.target), step.target,
                               *done.failure, wiring_->clock()});
    }
    if (!cause.is_deadline()) bus_.reaction_done(cause.position());
  });
}

void Journal::record_change(messages::StepDone& done) {
  const Step& step = done.step;
  for (NewEvent& each : done.events) {
    each.stored->position = ++head_;
    bus_.broadcast(each.event, each.stored, step.flow);
    batch_.events.push_back(std::move(each.stored));
    aftermath_.facts.push_back(fact_index_of(each.event));
  }
  if (!done.after.state) return;

  if (auto call = open_call_of(*done.after.state)) {
    const bool waits = step.flow->request.awaits_provider && step.target == step.flow->subject;
    if (waits) ++step.flow->open_steps;
    aftermath_.calls.push_back({std::move(*call), waits ? step.flow : nullptr});
  }
  batch_.aggregates.put(step.target,
                        {step.target, std::move(done.after), done.version_before == 0});
}

// Called when a flow has its first effect, and again when it has its answer.
void Journal::record_key(Flow& flow) {
  const IdempotencyClaim& claim = *flow.request.claim;
  batch_.keys.put(claim.key, {{claim.key, claim.fingerprint, flow.subject.id,
                               wiring_->clock() + claim.retention, flow.answer},
                              !std::exchange(flow.has_key_row, true)});
}

void Journal::finish_step(const SharedFlow& flow) {
  if (--flow->open_steps > 0) return;
  make_firm(*flow);
  if (flow->request.render != nullptr) flow->answer = flow->request.render(flow->outcome);
  if (flow->request.claim && flow->has_lasting_answer()) record_key(*flow);
  aftermath_.settled.push_back(flow);
}

void Journal::on(messages::StepDropped message) {
  finish_step(message.flow);
  plan_round();
}

void Journal::on(messages::WakeWhenFirm message) {
  const auto wake = [actor = message.actor] { tell(actor, messages::EarlierFlowFirm{}); };
  if (message.flow->is_firm) return wake();
  message.flow->when_firm.emplace_back(wake);
}

void Journal::on(messages::FlowHeld message) {
  make_firm(*message.flow);
  tell(wiring_->front_desk, std::move(message));
}

void Journal::on(messages::LoadAfterCommit message) {
  aftermath_.loads.push_back(std::move(message.load));
  plan_round();
}

void Journal::on(messages::Recover message) {
  for (const Position position : message.damaged) bus_.hold_at(position);
  bus_.broadcast(std::move(message.steps));
  plan_round();
}

void Journal::on(messages::Committed message) {
  // Before the answers, so that whoever hears one finds its events in the tail.
  tail_.append(message.written.events);
  for (; message.batches > 0; --message.batches, sealed_.pop_front()) {
    Aftermath& aftermath = sealed_.front();
    for (const std::size_t fact : aftermath.facts)
      wiring_->vitals->committed_events(fact).Increment();
    for (auto& call : aftermath.calls) tell(wiring_->provider_caller, std::move(call));
    for (auto& load : aftermath.loads) tell(wiring_->loader, std::move(load));
    tell(wiring_->front_desk, messages::FlowsCommitted{std::move(aftermath.settled)});
  }
}

// Picks up the first half of a flow whose second half is slow in coming, if nothing else does.
void Journal::on(messages::Tick) {
  if (!has_sealed_since_tick_ && !aftermath_.pins.empty()) seal();
  has_sealed_since_tick_ = false;
}

// The note queues behind the results that are already in the mailbox.
void Journal::plan_round() {
  if (!std::exchange(has_round_planned_, true)) tell(self_.handle(), messages::NextRound{});
}

void Journal::on(messages::Echo) {
  has_round_planned_ = false;
  plan_round();
}

void Journal::on(messages::NextRound) {
  std::vector<Step> steps = bus_.take_ready();
  if (bus_.is_quiet() || ++rounds_ == most_rounds_per_wave) {
    rounds_ = 0;
    if (aftermath_.is_awaited()) seal();
    add_next_wave(steps);
  }
  has_round_planned_ = !steps.empty() || rounds_ > 0;
  if (!steps.empty()) tell(wiring_->directory, messages::Route{std::move(steps)});
  if (has_round_planned_) tell(wiring_->directory, messages::Echo{});
}

void Journal::add_next_wave(std::vector<Step>& steps) {
  for (std::size_t weight = 0; weight < wave_weight && !admitted_.empty(); admitted_.pop_front()) {
    weight += admitted_.front().flow->weight;
    steps.push_back(std::move(admitted_.front()));
  }
}

void Journal::seal() {
  batch_.head = head_;
  batch_.checkpoint = bus_.checkpoint(head_);
  // The checkpoint is the mark for everything behind it, which is nearly every reaction.
  for (const Step& step : reactions_done_) {
    step.for_each_cause([&](const Cause& cause) {
      if (cause.position() > batch_.checkpoint) batch_.marks.push_back(cause.mark(step.target));
    });
  }
  reactions_done_.clear();
  tell(wiring_->committer, messages::Commit{std::exchange(batch_, {})});
  sealed_.push_back(std::exchange(aftermath_, {}));
  has_sealed_since_tick_ = true;
}

void Journal::report(SelfReport& report) const {
  report.gauges = {{"head", head_},
                   {"events_with_reactions_under_way", bus_.events_under_way()},
                   {"events_in_open_batch", std::ssize(batch_.events)},
                   {"batches_being_committed", std::ssize(sealed_)}};
}

}  // namespace ordercast
