#include "actors/core/journal.hpp"

#include <algorithm>
#include <iterator>

namespace ordercast {
namespace {

void make_firm(Flow& flow) {
  flow.is_firm = true;
  for (const auto& wake : std::exchange(flow.when_firm, {})) wake();
}

}  // namespace

// While a batch waits for its last reactions, new flows stay out: they would be caught half done.
void Journal::on(messages::Admit message) {
  std::ranges::move(message.steps, std::back_inserter(admitted_));
  if (echoes_ == 0) start_admitted();
}

void Journal::start_admitted() {
  if (!admitted_.empty()) tell(wiring_->directory, messages::Route{std::exchange(admitted_, {})});
}

void Journal::on(messages::StepDone done) {
  const SharedFlow& flow = done.step.flow;
  if (!done.failure && done.step.target == flow->subject) flow->outcome.subject = done.after;
  if (done.step.is_first) record_first_step(done);
  if (done.step.cause) record_reaction(done);
  if (!done.events.empty()) record_change(done);
  aftermath_.pins.push_back(std::move(done.step.pin));
  finish_step(flow);
  seal_if_awaited();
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

void Journal::record_reaction(messages::StepDone& done) {
  HandledMark& mark = done.step.cause->mark;
  if (done.failure) {
    batch_.parked.push_back(
        {format_uuid(new_uuid()), mark, done.step.target, *done.failure, wiring_->clock()});
  }
  if (done.step.cause->is_deadline()) return;
  bus_.reaction_done(mark.position);
  batch_.marks.push_back(std::move(mark));
}

void Journal::record_change(messages::StepDone& done) {
  const Step& step = done.step;
  for (NewEvent& each : done.events) {
    each.stored->position = ++head_;
    bus_.broadcast(steps_after(each.event, *each.stored, step.flow));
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
  seal_if_awaited();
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
  seal_if_awaited();
}

void Journal::on(messages::Recover message) {
  for (const Position position : message.damaged) bus_.hold_at(position);
  bus_.broadcast(std::move(message.steps));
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

void Journal::on(messages::Echo) {
  awaits_echo_ = false;
  seal_if_awaited();
}

// Half a flow is of use to nobody, and committing it means writing its rows twice. So reactions
// that are ready to run get a few turns of the scheduler first; one that is stuck is not awaited.
void Journal::seal_if_awaited() {
  constexpr int most_echoes = 6;
  if (!aftermath_.is_awaited()) return;
  if (bus_.is_quiet() || echoes_ == most_echoes) return seal();
  if (std::exchange(awaits_echo_, true)) return;
  ++echoes_;
  tell(wiring_->directory, messages::Echo{});
}

void Journal::seal() {
  batch_.head = head_;
  batch_.checkpoint = bus_.checkpoint(head_);
  tell(wiring_->committer, messages::Commit{std::exchange(batch_, {})});
  sealed_.push_back(std::exchange(aftermath_, {}));
  echoes_ = 0;
  has_sealed_since_tick_ = true;
  start_admitted();
}

void Journal::report(SelfReport& report) const {
  report.gauges = {{"head", head_},
                   {"events_with_reactions_under_way", bus_.events_under_way()},
                   {"events_in_open_batch", std::ssize(batch_.events)},
                   {"batches_being_committed", std::ssize(sealed_)}};
}

}  // namespace ordercast
