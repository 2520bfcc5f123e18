#include "domain/tables/hot_partitions.hpp"

#include <algorithm>

namespace ordercast::tables {

void HotPartitions::turn(Time now) {
  constexpr std::chrono::minutes window(1);
  if (now < current_.start + window) return;
  previous_ = now < current_.start + 2 * window ? std::move(current_) : Window{.start = now};
  current_ = {.start = now};
}

void HotPartitions::count(const std::vector<StoredRow>& rows, Time now) {
  turn(now);
  current_.writes += std::ssize(rows);
  auto& counters = current_.counters;
  const std::size_t samples = std::min(rows.size(), limits::counted_rows_per_batch);
  for (std::size_t i = 0; i < samples; ++i) {
    // One row at random stands for each stretch of the batch.
    const std::size_t first = i * rows.size() / samples;
    const std::size_t length = (i + 1) * rows.size() / samples - first;
    counters[rows[first + random_() % length].partition] += static_cast<std::int64_t>(length);
    if (counters.size() <= limits::hot_partition_counters) continue;
    // Taking off the median frees half of the counters at once.
    std::vector<std::int64_t> counts;
    counts.reserve(counters.size());
    for (const auto& counter : counters) counts.push_back(counter.second);
    const auto median = counts.begin() + std::ssize(counts) / 2;
    std::ranges::nth_element(counts, median);
    for (auto counter = counters.begin(); counter != counters.end();) {
      counter->second -= *median;
      counter = counter->second <= 0 ? counters.erase(counter) : std::next(counter);
    }
  }
}

Heat HotPartitions::heat(Time now) {
  turn(now);
  auto counters = previous_.counters;
  for (const auto& [partition, writes] : current_.counters) counters[partition] += writes;
  Heat heat{.period = std::max<Time::duration>(now - previous_.start, std::chrono::seconds(1)),
            .writes = previous_.writes + current_.writes};
  for (const auto& [partition, writes] : counters) heat.hottest.push_back({partition, writes});
  std::ranges::sort(heat.hottest, std::greater(), &HotPartition::writes);
  heat.hottest.resize(std::min(heat.hottest.size(), limits::reported_partitions));
  return heat;
}

}  // namespace ordercast::tables
