#include "actors/tables/feed_lanes.hpp"

namespace ordercast::tables {

void FeedLanes::plan_round(Lane lane, std::chrono::milliseconds delay) {
  LaneState& state = state_of(lane);
  if (state.round_is_due.exchange(true)) return;
  tell_after(delay, state.feeder, messages::FeedRound{});
}

Lane FeedLanes::lane_of(const Table& table) {
  const std::lock_guard lock(mutex_);
  if (failures_.contains(table.id)) return Lane::failing;
  return table.definition().store == StoreKind::cassandra ? Lane::cassandra : Lane::postgresql;
}

bool FeedLanes::is_resting(const Table& table) {
  const std::lock_guard lock(mutex_);
  const auto failure = failures_.find(table.id);
  return failure != failures_.end() &&
         std::chrono::steady_clock::now() < failure->second.time + limits::feed_retry;
}

bool FeedLanes::note_failure(const Table& table, const std::string& reason) {
  const std::lock_guard lock(mutex_);
  Failure& failure = failures_[table.id];
  failure.time = std::chrono::steady_clock::now();
  return std::exchange(failure.reason, reason) != reason;
}

bool FeedLanes::note_caught_up(const Table& table) {
  const std::lock_guard lock(mutex_);
  return failures_.erase(table.id) > 0;
}

}  // namespace ordercast::tables
