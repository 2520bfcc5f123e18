#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "actors/runtime/host.hpp"
#include "persistence/tables/table.hpp"

namespace ordercast::messages {
struct FeedRound {};
struct FeedMore {};
}  // namespace ordercast::messages

namespace ordercast::tables {

// Each lane has a feeder of its own, so a store that is slow holds up no other's tables. A table
// whose feed has failed is fed apart from both until it has caught up.
enum class Lane { postgresql, cassandra, failing };

// What the feeders share. For all threads, once each lane has its feeder.
class FeedLanes {
 public:
  using Handle = ActorOf<messages::FeedRound, messages::FeedMore>;

  Handle& feeder(Lane lane) { return state_of(lane).feeder; }

  // Does nothing while a round is already due. Any lane's round wakes the others that have work.
  void plan_round(Lane lane, std::chrono::milliseconds delay);
  void begin_round(Lane lane) { state_of(lane).round_is_due = false; }

  Lane lane_of(const Table& table);
  // Whether its feed failed less than limits::feed_retry ago.
  bool is_resting(const Table& table);
  // True unless its feed failed for this reason last time too.
  bool note_failure(const Table& table, const std::string& reason);
  // True if its feed had failed.
  bool note_caught_up(const Table& table);

  std::atomic<bool> is_stopping = false;

 private:
  struct LaneState {
    Handle feeder;
    std::atomic<bool> round_is_due = false;
  };
  struct Failure {
    std::chrono::steady_clock::time_point time;
    std::string reason;
  };

  LaneState& state_of(Lane lane) { return lanes_.at(static_cast<std::size_t>(lane)); }

  std::array<LaneState, 3> lanes_;
  std::mutex mutex_;
  // By table id.
  std::map<std::int64_t, Failure> failures_;
};

}  // namespace ordercast::tables
