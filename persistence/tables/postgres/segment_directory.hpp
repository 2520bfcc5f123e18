#pragma once

#include <map>
#include <mutex>

#include "persistence/tables/postgres/segment.hpp"

namespace ordercast::tables {

// The seconds between which some cells can be purged.
struct Lifespan {
  std::int64_t first_due = 0;
  std::int64_t keep_until = 0;
};

// What this process has already told the directory, so that most writes need not. For all threads.
class AnnouncedBuckets {
 public:
  bool covers(std::int64_t table, Time bucket, const Lifespan& needed);
  void remember(std::int64_t table, Time bucket, const Lifespan& announced);
  void forget();

 private:
  std::mutex mutex_;
  std::map<std::pair<std::int64_t, Time>, Lifespan> lifespans_;
};

// A table's segments and buckets, and how long each must be kept.
//
// A table with buckets and a TTL spreads its buckets over a ring of segments, so that a segment
// usually expires as a whole and is dropped, and no choice of times can make more than the ring
// holds. Any other table has one segment.
class SegmentDirectory {
 public:
  SegmentDirectory(Database& database, const Table& table, AnnouncedBuckets& announced, Time now);

  bool is_ring() const { return span_.count() > 0; }
  int slot_of(Time bucket) const;
  std::vector<int> slots();
  std::vector<Time> buckets(const BucketRange& range, std::size_t limit);

  // Makes a segment unless it exists, and keeps it for the lifespan. Needs a transaction.
  void keep_segment(int slot, const Lifespan& lifespan);
  // Commits that these changes are coming, which must precede them.
  void announce(const std::vector<StoredRow>& changes);

  Reclaimed reclaim();
  void drop_all();

 private:
  void lock();
  std::int64_t drop_expired();
  Reclaimed sweep();

  Database& database_;
  const Table& table_;
  AnnouncedBuckets& announced_;
  Time now_;
  // The bucket time that one segment of a ring holds.
  std::chrono::seconds span_{0};
  // How long garbage may wait for a sweep.
  std::chrono::seconds patience_;
};

}  // namespace ordercast::tables
