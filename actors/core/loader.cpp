#include "actors/core/loader.hpp"

#include <unordered_map>

namespace ordercast {

void Loader::on(messages::Load message) {
  // The note queues behind the loads that are already in the mailbox, so they share one query.
  if (gathered_.empty()) tell(self_.handle(), messages::LoadGathered{});
  gathered_.push_back(std::move(message));
}

void Loader::on(messages::LoadGathered) {
  std::array<std::vector<std::string>, kind_count> ids;
  for (const messages::Load& load : gathered_) {
    ids.at(load.aggregate.kind).push_back(load.aggregate.id);
  }
  std::unordered_map<AggregateRef, StoredState> found;
  for (Kind kind = 0; kind < kind_count; ++kind) {
    if (ids.at(kind).empty()) continue;
    for (StoredState& state : store_->load_states(kind, ids.at(kind))) {
      AggregateRef aggregate{kind, state.id};
      found.emplace(std::move(aggregate), std::move(state));
    }
  }
  for (const messages::Load& load : std::exchange(gathered_, {})) {
    const auto state = found.find(load.aggregate);
    tell(load.actor, state == found.end() ? messages::Loaded{} : messages::Loaded{state->second});
  }
}

void Loader::on(messages::FindKeys message) {
  tell(wiring_->front_desk, messages::KeysFound{store_->find_keys(message.keys)});
}

}  // namespace ordercast
