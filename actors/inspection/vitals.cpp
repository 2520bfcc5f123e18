#include "actors/inspection/vitals.hpp"

#include "actors/runtime/limits.hpp"
#include "domain/saga.hpp"
#include "persistence/forms/event_catalogue.hpp"

namespace ordercast {
namespace {

// Close enough together for the console to read quantiles off them.
const prometheus::Histogram::BucketBoundaries seconds_buckets{
    0.00025, 0.0005, 0.00075, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02,
    0.03,    0.05,   0.075,   0.1,   0.15,   0.25,  0.5,   1,     2.5,    5,    10,    30};
const prometheus::Histogram::BucketBoundaries events_buckets{1, 4, 16, 64, 256, 1024, 4096};

auto& counters(prometheus::Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildCounter().Name("ordercast_" + name).Help(help).Register(registry);
}

auto& histograms(prometheus::Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildHistogram().Name("ordercast_" + name).Help(help).Register(registry);
}

prometheus::Counter& attempts(prometheus::Registry& registry, const std::string& result) {
  return counters(registry, "webhook_attempts_total", "Attempts to deliver one event.")
      .Add({{"result", result}});
}

}  // namespace

Vitals::Vitals()
    : commit_seconds(histograms(registry, "commit_duration_seconds", "The journal's transactions.")
                         .Add({}, seconds_buckets)),
      commit_events(
          histograms(registry, "commit_events", "Events in one of them.").Add({}, events_buckets)),
      deliveries(attempts(registry, "delivered")),
      failed_deliveries(attempts(registry, "failed")),
      requests_(histograms(registry, "http_request_duration_seconds",
                           "From a request being read and authorised to its answer.")) {
  auto& events = counters(registry, "events_total", "Events that this process has committed.");
  for (const EventType& type : event_types()) {
    events_.push_back(&events.Add({{"type", std::string(type.name)}}));
  }
  auto& reactions = counters(registry, "reactions_total", "Commands that the saga has sent.");
  for (const Subscription& each : subscriptions()) {
    reactions_.push_back(&reactions.Add({{"subscription", std::string(each.name)},
                                         {"event", std::string(event_types()[each.fact].name)}}));
  }
  auto& responses = counters(registry, "http_responses_total", "Answers to authorised requests.");
  for (const char* status : {"1xx", "2xx", "3xx", "4xx", "5xx"}) {
    responses_.push_back(&responses.Add({{"status", status}}));
  }
}

prometheus::Histogram& Vitals::request_seconds(std::string_view method, std::string_view route) {
  return requests_.Add({{"method", std::string(method)}, {"route", std::string(route)}},
                       seconds_buckets);
}

void Vitals::note_commit(const CommitRecord& commit) {
  commit_seconds.Observe(commit.duration_ms / 1000);
  commit_events.Observe(commit.events);
  const std::lock_guard lock(mutex_);
  if (commit.events > 0 && commits_.size() < limits::unrecorded_commits) commits_.push_back(commit);
}

std::vector<CommitRecord> Vitals::unrecorded_commits() const {
  const std::lock_guard lock(mutex_);
  return {commits_.begin(), commits_.end()};
}

void Vitals::forget_commits(std::size_t oldest) {
  const std::lock_guard lock(mutex_);
  commits_.erase(commits_.begin(), commits_.begin() + oldest);
}

}  // namespace ordercast
