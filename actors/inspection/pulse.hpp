#pragma once

#include <algorithm>
#include <deque>
#include <mutex>

#include "actors/inspection/reading.hpp"

namespace ordercast {

// The last few minutes of the process, in memory. Safe to use from any thread.
class Pulse {
 public:
  // Of no more than this many samples.
  static constexpr std::size_t longest_interval =
      limits::history_interval / limits::sample_interval;

  void add(std::shared_ptr<const Reading> reading) {
    const std::lock_guard lock(mutex_);
    if (!readings_.empty()) samples_.push_back(Interval{readings_.back(), reading}.service());
    if (samples_.size() > limits::live_samples) samples_.pop_front();
    readings_.push_back(std::move(reading));
    if (readings_.size() > longest_interval + 1) readings_.pop_front();
  }

  // There must have been a reading.
  Interval latest(std::size_t samples) const {
    const std::lock_guard lock(mutex_);
    return {*(readings_.end() - std::min(samples + 1, readings_.size())), readings_.back()};
  }

  // Oldest first.
  std::vector<ServiceSample> samples_after(Time time) const {
    const std::lock_guard lock(mutex_);
    return {std::ranges::find_if(samples_, [&](const auto& sample) { return sample.time > time; }),
            samples_.end()};
  }

  // These come from the database, and stay as they were while it does not answer.
  void set_readers(std::vector<ReaderProgress> readers) {
    const std::lock_guard lock(mutex_);
    readers_ = std::move(readers);
  }
  std::vector<ReaderProgress> readers() const {
    const std::lock_guard lock(mutex_);
    return readers_;
  }

 private:
  mutable std::mutex mutex_;
  std::deque<std::shared_ptr<const Reading>> readings_;
  std::deque<ServiceSample> samples_;
  std::vector<ReaderProgress> readers_;
};

}  // namespace ordercast
