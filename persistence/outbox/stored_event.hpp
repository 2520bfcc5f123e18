#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/values/time.hpp"

namespace ordercast {

// An event's place in the outbox. The first is 1, and there are no gaps.
using Position = std::int64_t;

// A row of the outbox. It does not own its texts, unless it comes from `keep_event`.
struct StoredEvent {
  Position position = 0;
  std::string_view id;
  // As in forms/event_catalogue.hpp, such as "order.placed".
  std::string_view type;
  int schema_version = 1;
  std::string_view aggregate_type;
  std::string_view aggregate_id;
  std::int64_t aggregate_version = 0;
  // Events with the same key reach a subscriber in order.
  std::string_view ordering_key;
  // Shared by everything that one request or deadline set off.
  std::string_view correlation_id;
  // The event that this one reacts to, or else the correlation id.
  std::string_view causation_id;
  std::optional<std::string_view> traceparent;
  Time time;
  // JSON.
  std::string_view payload;
  // This process encoded the payload, so it cannot be damaged.
  bool is_fresh = false;
};

using SharedEvent = std::shared_ptr<const StoredEvent>;
using SharedEvents = std::vector<SharedEvent>;

// A copy with its texts right behind it. Several threads read each event, and one block costs them
// far fewer cache misses than eight strings.
std::shared_ptr<StoredEvent> keep_event(const StoredEvent& event);

}  // namespace ordercast
