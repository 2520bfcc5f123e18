#include "actors/core/provider_caller.hpp"

namespace ordercast {

void ProviderCaller::on(messages::CallProvider message) {
  const ProviderCall& call = message.call;
  const auto gateway = gateways_.find(call.provider);
  if (gateway == gateways_.end()) {
    spdlog::warn("payment {} waits for a provider that is not enabled", call.payment_id.text());
    return stop_waiting(message.waiting);
  }
  if (in_flight_.size() >= limits::provider_calls_in_flight ||
      !in_flight_.try_emplace(call.idempotency_key(), message.waiting, wiring_->clock()).second) {
    return stop_waiting(message.waiting);
  }
  gateway->second->call(call, [self = self_.handle(), call](std::optional<ProviderAnswer> answer) {
    tell(self, messages::ProviderReplied{call, std::move(answer)});
  });
}

void ProviderCaller::on(messages::ProviderReplied message) {
  SharedFlow waiting = in_flight_.extract(message.call.idempotency_key()).mapped().waiting;
  if (!message.answer) return stop_waiting(waiting);

  const Command record =
      RecordProviderAnswer{message.call.payment_id, message.call.number, *message.answer};
  Step step =
      waiting ? step_of(waiting, record) : first_step(std::make_shared<Flow>(Request{record}));
  tell(wiring_->directory, messages::Route{{std::move(step)}});
}

void ProviderCaller::on(messages::Tick) {
  const Time now = wiring_->clock();
  for (auto& [key, call] : in_flight_) {
    if (now - call.started_at >= limits::provider_patience) stop_waiting(call.waiting);
  }
}

void ProviderCaller::stop_waiting(SharedFlow& waiting) {
  if (waiting) tell(wiring_->journal, messages::StepDropped{std::exchange(waiting, nullptr)});
}

}  // namespace ordercast
