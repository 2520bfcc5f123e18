#include "domain/webhooks/retry_rules.hpp"

#include <algorithm>

namespace ordercast {

using namespace std::chrono_literals;

std::optional<Time> next_attempt_at(const EndpointSettings& settings, int failed_attempts, Time now,
                                    double chance) {
  if (failed_attempts > std::ssize(settings.retry_schedule_seconds)) return std::nullopt;
  const std::chrono::seconds wait(settings.retry_schedule_seconds.at(failed_attempts - 1));
  return now + floor<Time::duration>(wait * (1 + chance / 5));
}

void CircuitBreaker::note_failure(int status, bool is_first_attempt, Time now) {
  constexpr auto first_probe_wait = 500ms;
  constexpr auto longest_probe_wait = 5000ms;
  if (is_open()) {
    probe_wait_ = std::min(probe_wait_ * 2, longest_probe_wait);
    next_probe_at_ = now + probe_wait_;
    return;
  }
  // An event that has failed before says nothing new about the endpoint.
  if (!is_first_attempt) return;
  // These are about the server, so five in a row suffice. Any other might be about the event.
  const bool is_about_server = status == 0 || status == 429 || (status >= 502 && status <= 504);
  doubt_ += is_about_server ? doubt_to_open / 5 : 1;
  probe_wait_ = first_probe_wait;
  next_probe_at_ = now + probe_wait_;
}

void Pace::note_request(std::optional<int> rate_per_second, Time now) {
  if (!rate_per_second) return;
  const Time::duration gap = Time::duration(1s) / *rate_per_second;
  // A timer that fires a little late is made up for; an idle time is not saved up.
  const Time due = now - next_request_at_ < 5ms ? next_request_at_ : now;
  next_request_at_ = due + gap;
}

void Pace::hold_until(Time time) {
  next_request_at_ = std::max(next_request_at_, time);
}

}  // namespace ordercast
