#include "persistence/tables/cassandra/sent_times.hpp"

#include <boost/container_hash/hash.hpp>

namespace ordercast::tables {

std::vector<std::size_t> SentTimes::note(std::int64_t table, std::span<const StoredRow> changes) {
  std::vector<std::size_t> doubtful;
  std::vector<std::pair<std::size_t, Time>> sent;
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Time oldest = never;
    Time newest = Time::min();
    for (const Cell& cell : changes[i].cells) {
      if (!cell.value || cell.expires == never) continue;
      oldest = std::min(oldest, cell.written);
      newest = std::max(newest, cell.written);
    }
    if (oldest == never) continue;
    std::size_t hash = table;
    boost::hash_combine(hash, changes[i].partition.key);
    boost::hash_combine(hash, changes[i].clustering);
    if (oldest <= newest_[hash % slots]) doubtful.push_back(i);
    sent.emplace_back(hash % slots, newest);
  }
  for (const auto& [slot, time] : sent) newest_[slot] = std::max(newest_[slot], time);
  return doubtful;
}

}  // namespace ordercast::tables
