#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "persistence/inspection/history_rows.hpp"

namespace ordercast {

// What the process has done since it started, as Prometheus metrics. Safe to use from any thread.
class Vitals {
 public:
  Vitals();

  // `fact` is an index into AllFacts, and `subscription` into subscriptions().
  prometheus::Counter& committed_events(std::size_t fact) { return *events_[fact]; }
  prometheus::Counter& reactions(std::size_t subscription) { return *reactions_[subscription]; }
  prometheus::Histogram& request_seconds(std::string_view method, std::string_view route);
  prometheus::Counter& responses(int status) { return *responses_.at(status / 100 - 1); }

  void note_commit(const CommitRecord& commit);
  // Those that are not in the history yet, oldest first.
  std::vector<CommitRecord> unrecorded_commits() const;
  void forget_commits(std::size_t oldest);

  prometheus::Registry registry;
  prometheus::Histogram& commit_seconds;
  prometheus::Histogram& commit_events;
  prometheus::Counter& deliveries;
  prometheus::Counter& failed_deliveries;

 private:
  prometheus::Family<prometheus::Histogram>& requests_;
  std::vector<prometheus::Counter*> events_;
  std::vector<prometheus::Counter*> reactions_;
  std::vector<prometheus::Counter*> responses_;

  mutable std::mutex mutex_;
  std::deque<CommitRecord> commits_;
};

}  // namespace ordercast
