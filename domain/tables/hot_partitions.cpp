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
  for (const StoredRow& row : rows) {
    ++counters[row.partition];
    if (counters.size() <= limits::hot_partition_counters) continue;
    for (auto counter = counters.begin(); counter != counters.end();) {
      counter = --counter->second == 0 ? counters.erase(counter) : std::next(counter);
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
