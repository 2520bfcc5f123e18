#include "actors/core/front_desk.hpp"

namespace ordercast {
namespace {

constexpr std::size_t idle_filter_bytes = 1024 * 1024;

// A writer died between the request's first effect and its answer. Recovery has since done the
// rest, so all that is left is to look at the subject.
Step resumption_of(const SharedFlow& flow, const IdempotencyRecord& record) {
  flow->subject.id = record.subject_id;
  flow->is_resumed = true;
  flow->has_key_row = true;
  return {.flow = flow, .target = flow->subject, .is_first = true};
}

void replay(Flow& flow, const std::string& fingerprint, const Answer& answer) {
  flow.request.reply.send(flow.request.claim->fingerprint == fingerprint
                              ? Result{Result::Ending::replayed, answer}
                              : Result{Result::Ending::key_reused});
}

void log_answer(const Flow& flow) {
  const Correlation correlation(flow.correlation_id);
  spdlog::debug("a command about {} {} is committed, with the answer {}",
                name_of(flow.subject.kind), flow.subject.id, flow.answer ? flow.answer->status : 0);
}

}  // namespace

void FrontDesk::on(messages::Submit message) {
  admit(std::move(message.flow));
  look_up_keys();
}

void FrontDesk::admit(SharedFlow flow) {
  if (!flow->request.claim) return tell(wiring_->directory, messages::Route{{first_step(flow)}});
  ticks_without_key_ = 0;
  const auto [known, is_first] = in_flight_.try_emplace(flow->request.claim->key);
  if (known->second.is_held) return flow->request.reply.send({Result::Ending::held});
  if (!is_first) return known->second.repeats.push_back(std::move(flow));
  if (stored_keys_.may_hold(known->first)) return to_look_up_.push_back(std::move(flow));
  tell(wiring_->journal, messages::Admit{first_step(flow)});
}

// One lookup at a time: whatever arrives meanwhile shares the next.
void FrontDesk::look_up_keys() {
  if (to_look_up_.empty() || !being_looked_up_.empty()) return;
  const auto end =
      to_look_up_.begin() + std::ptrdiff_t(std::min(to_look_up_.size(), limits::keys_per_lookup));
  being_looked_up_.assign(to_look_up_.begin(), end);
  to_look_up_.erase(to_look_up_.begin(), end);
  messages::FindKeys find;
  for (const SharedFlow& flow : being_looked_up_) find.keys.push_back(flow->request.claim->key);
  tell(wiring_->loader, std::move(find));
  // A page for each lookup, so that an idle service reads none.
  if (auto after = stored_keys_.ask_for_page()) {
    tell(wiring_->timekeeper, messages::ListKeys{std::move(*after)});
  }
}

void FrontDesk::on(messages::KeysFound message) {
  std::unordered_map<std::string_view, const IdempotencyRecord*> records;
  for (const IdempotencyRecord& record : message.records) records[record.key] = &record;

  for (const SharedFlow& flow : std::exchange(being_looked_up_, {})) {
    const IdempotencyClaim& claim = *flow->request.claim;
    const auto found = records.find(claim.key);
    if (found == records.end()) {
      tell(wiring_->journal, messages::Admit{first_step(flow)});
      continue;
    }
    const IdempotencyRecord& record = *found->second;
    if (record.answer) {
      replay(*flow, record.fingerprint, *record.answer);
      release_key(claim.key, record.fingerprint, &*record.answer);
    } else if (record.fingerprint == claim.fingerprint) {
      tell(wiring_->journal, messages::Admit{resumption_of(flow, record)});
    } else {
      flow->request.reply.send({Result::Ending::key_reused});
      release_key(claim.key, record.fingerprint, nullptr);
    }
  }
  look_up_keys();
}

void FrontDesk::on(messages::FlowsCommitted message) {
  for (const SharedFlow& flow : message.flows) {
    log_answer(*flow);
    if (const auto& claim = flow->request.claim) {
      release_key(claim->key, claim->fingerprint,
                  flow->has_lasting_answer() ? &*flow->answer : nullptr);
    }
    flow->request.reply.send(
        {flow->is_resumed ? Result::Ending::replayed : Result::Ending::answered,
         std::move(flow->answer).value_or(Answer{})});
  }
  look_up_keys();
}

void FrontDesk::on(messages::FlowHeld message) {
  // A pause has its own limit, and must not use up the room for other requests.
  message.flow->ticket.reset();
  Request& request = message.flow->request;
  if (request.gives_way) request.reply.send({Result::Ending::held});
  if (!request.claim) return;
  KeyInFlight& key = in_flight_.at(request.claim->key);
  key.is_held = true;
  for (const SharedFlow& repeat : std::exchange(key.repeats, {})) {
    repeat->request.reply.send({Result::Ending::held});
  }
}

void FrontDesk::on(messages::Tick) {
  if (++ticks_without_key_ < limits::aggregate_idle_time / limits::tick) return;
  ticks_without_key_ = 0;
  stored_keys_.forget_if_over(idle_filter_bytes);
}

void FrontDesk::release_key(const std::string& key, const std::string& fingerprint,
                            const Answer* answer) {
  stored_keys_.add(key);
  auto released = in_flight_.extract(key);
  for (SharedFlow& repeat : released.mapped().repeats) {
    if (answer != nullptr) {
      replay(*repeat, fingerprint, *answer);
    } else {
      admit(std::move(repeat));
    }
  }
}

}  // namespace ordercast
