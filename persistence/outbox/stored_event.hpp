#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "domain/values/time.hpp"

namespace ordercast {

// An event's place in the outbox. The first is 1, and there are no gaps.
using Position = std::int64_t;

// A row of the outbox.
struct StoredEvent {
  Position position = 0;
  std::string id;
  // As in forms/event_catalogue.hpp, such as "order.placed".
  std::string type;
  int schema_version = 1;
  std::string aggregate_type;
  std::string aggregate_id;
  std::int64_t aggregate_version = 0;
  // Events with the same key reach a subscriber in order.
  std::string ordering_key;
  // Shared by everything that one request or deadline set off.
  std::string correlation_id;
  // The event that this one reacts to, or else the correlation id.
  std::string causation_id;
  std::optional<std::string> traceparent;
  Time time;
  // JSON.
  std::string payload;
};

using SharedEvent = std::shared_ptr<const StoredEvent>;
using SharedEvents = std::vector<SharedEvent>;

}  // namespace ordercast
