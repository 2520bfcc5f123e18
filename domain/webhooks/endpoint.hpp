#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "domain/values/text.hpp"
#include "domain/values/time.hpp"
#include "domain/webhooks/event_shape.hpp"

namespace ordercast {

struct CustomHeader {
  std::string name;
  std::string value;
};

// What the owner of an endpoint chooses.
struct EndpointSettings {
  std::string url;
  std::optional<Note> description;
  std::vector<std::string> event_types{"*"};
  // The wait before each retry; these span a little over three days.
  std::vector<std::int64_t> retry_schedule_seconds{5,      300,    1'800,  7'200, 18'000,
                                                   36'000, 50'400, 72'000, 86'400};
  int concurrency = 64;
  std::optional<int> rate_limit_per_second;
  // If set, every request is a batch of up to this many events.
  std::optional<int> batch_size;
  int timeout_seconds = 15;
  std::vector<CustomHeader> headers;
  // If set, it receives only these fields of an event's data.
  std::optional<std::vector<std::string>> fields;
  std::vector<MajorPin> pins;
};

// Its owner pauses an endpoint; its own 410 disables it. Either way its events wait.
enum class EndpointStatus { active, paused, disabled };

struct Endpoint {
  std::string id;
  EndpointSettings settings;
  EndpointStatus status = EndpointStatus::active;
  std::string secret;
  // Signs too, until its time is up.
  std::optional<std::string> previous_secret;
  std::optional<Time> previous_secret_expires_at;
  Time created_at;
  // What its fields and pins come to under the registry's present contracts.
  EventShapes shapes;
};

}  // namespace ordercast
