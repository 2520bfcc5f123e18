#pragma once

#include <chrono>
#include <optional>

#include "domain/webhooks/endpoint.hpp"

namespace ordercast {

// When to try again after that many failed attempts; none if the event is now a dead letter.
// `chance`, from 0 to 1, adds up to a fifth to the wait, so that retries do not come in step.
std::optional<Time> next_attempt_at(const EndpointSettings& settings, int failed_attempts, Time now,
                                    double chance);

// Tells a dead endpoint from a few events that it refuses. While it is open the endpoint gets one
// probe at a time, and failures do not count against their events.
class CircuitBreaker {
 public:
  bool is_open() const { return doubt_ >= doubt_to_open; }
  Time next_probe_at() const { return next_probe_at_; }

  void note_success() { *this = {}; }
  // `status` is 0 if there was no response.
  void note_failure(int status, bool is_first_attempt, Time now);

 private:
  static constexpr int doubt_to_open = 50;

  int doubt_ = 0;
  std::chrono::milliseconds probe_wait_{0};
  Time next_probe_at_;
};

// Spaces requests evenly.
class Pace {
 public:
  Time next_request_at() const { return next_request_at_; }

  void note_request(std::optional<int> rate_per_second, Time now);
  void hold_until(Time time);

 private:
  Time next_request_at_;
};

}  // namespace ordercast
