#pragma once

#include <deque>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// The events that one endpoint is about to get, in one lane a key. A lane is either ready or has
// its first events in one request, which is what keeps a key in order and different keys parallel.
class DeliveryQueue {
 public:
  struct Lane {
    std::list<SharedEvent> events;
    // Its key has a failure row, and its events come from there and not from the cursor.
    bool is_retry = false;
    // How often its first event has failed.
    int attempts = 0;
    // Its first event may be what a batch failed on.
    bool goes_alone = false;
  };

  // The events of one request. Those of one key are next to one another.
  using Shipment = SharedEvents;

  void add(SharedEvent event);
  void add_retry(const SharedEvents& events, int attempts);

  bool has_ready() const { return !ready_.empty(); }
  // The longest waiting.
  Shipment take(std::size_t most_events);
  // One event of the newest key, so that a probe is not spent on an event known to fail.
  Shipment take_probe();

  // Returns the last event of each retried key that has moved on.
  SharedEvents mark_delivered(const Shipment& shipment);
  // Makes its lanes ready again, each to be tried alone.
  void put_back(const Shipment& shipment);
  // For a key that is now held back.
  void drop(std::string_view key);

  const Lane* lane_of(std::string_view key) const;
  std::size_t retried_keys() const { return retried_keys_; }
  // Of the events that came from the cursor, those that it must not pass yet.
  std::size_t undone_count() const { return undone_.size(); }
  std::optional<Position> oldest_undone() const;

 private:
  struct KeyHash : std::hash<std::string_view> {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
  };

  std::unordered_map<std::string, Lane, KeyHash, std::equal_to<>> lanes_;
  std::deque<Lane*> ready_;
  std::set<Position> undone_;
  std::size_t retried_keys_ = 0;
};

}  // namespace ordercast
