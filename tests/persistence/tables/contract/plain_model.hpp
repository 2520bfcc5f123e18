#pragma once

#include <bit>
#include <map>

#include "tests/domain/tables/example_tables.hpp"

namespace ordercast::tables::test {

// The table `samples` as a log of every write ever made, judged anew at each read. It shares no
// code with the stores: it has no keys in bytes, buckets, shards, merging or compaction.
class PlainModel {
 public:
  struct Key {
    std::string device;
    Time at;
    std::int64_t id = 0;

    auto operator<=>(const Key&) const = default;
  };

  // A cell is "count", "note" or "metric.x". A null in "metric" deletes the family, and one in ""
  // the row. A value in "" says that the row was inserted.
  struct Write {
    std::string cell;
    Value value;
    Time written;
    std::optional<Time> expires;
  };

  // Each cell's values, newest first.
  using Contents = std::map<std::string, std::vector<Value>>;

  explicit PlainModel(std::size_t versions) : versions_(versions) {}

  void record(const Key& key, const Write& write) { log_[key].push_back(write); }

  // In ascending order of key.
  std::vector<std::pair<Key, Contents>> rows(Time now) const {
    std::vector<std::pair<Key, Contents>> found;
    for (const auto& [key, writes] : log_) {
      Contents contents;
      for (const char* cell : {"", "count", "note", "metric.a", "metric.b"}) {
        const std::vector<Value> values = visible(writes, cell, now);
        if (!values.empty()) contents[cell] = values;
      }
      if (contents.empty()) continue;
      contents.erase("");
      found.emplace_back(key, contents);
    }
    return found;
  }

 private:
  static auto tie_breaker(const Write& write) {
    std::uint64_t bits = 0;
    if (const auto* whole = std::get_if<std::int64_t>(&write.value)) bits = *whole;
    if (const auto* real = std::get_if<double>(&write.value)) {
      bits = std::bit_cast<std::uint64_t>(*real);
    }
    return std::tuple(write.expires, bits, write.value);
  }

  std::vector<Value> visible(const std::vector<Write>& writes, const std::string& cell,
                             Time now) const {
    Time deleted = Time::min();
    std::map<Time, Write, std::greater<>> winners;
    for (const Write& write : writes) {
      if (write.value == Value()) {
        if (cell.starts_with(write.cell)) deleted = std::max(deleted, write.written);
      } else if (write.cell == cell) {
        Write& winner = winners.try_emplace(write.written, write).first->second;
        if (tie_breaker(write) > tie_breaker(winner)) winner = write;
      }
    }
    std::vector<Value> values;
    for (const auto& [written, write] : winners) {
      if (written <= deleted || write.expires.value_or(Time::max()) <= now) break;
      if (values.size() < versions_) values.push_back(write.value);
    }
    return values;
  }

  std::size_t versions_;
  std::map<Key, std::vector<Write>> log_;
};

}  // namespace ordercast::tables::test
