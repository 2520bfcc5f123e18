#pragma once

#include <mutex>

#include "domain/tables/cells.hpp"

namespace ordercast::tables {

// Roughly, the newest write time of an expiring cell that this process has sent for each row. It
// spares nearly all writes the read that settles a tie. For all threads.
class SentTimes {
 public:
  // Any time up to `start` may have been sent before.
  explicit SentTimes(Time start) : newest_(slots, start) {}

  // Notes the changes, and returns the places of those that might tie with an earlier one.
  std::vector<std::size_t> note(std::int64_t table, std::span<const StoredRow> changes);

 private:
  static constexpr std::size_t slots = std::size_t{1} << 20;

  std::mutex mutex_;
  std::vector<Time> newest_;
};

}  // namespace ordercast::tables
