#pragma once

#include "persistence/tables/postgres/bucket_directory.hpp"
#include "persistence/tables/postgres/segment.hpp"

namespace ordercast::tables {

// A table's segments, and how long each must be kept.
//
// A table with buckets and a TTL spreads its buckets over a ring of segments, so that a segment
// usually expires as a whole and is dropped, and no choice of times can make more than the ring
// holds. Any other table has one segment.
class SegmentDirectory {
 public:
  SegmentDirectory(Database& database, const Table& table, StoreMemory& memory, Time now);

  bool is_ring() const { return span_.count() > 0; }
  int slot_of(Time bucket) const;
  // In order.
  std::vector<int> slots();
  BucketDirectory& buckets() { return buckets_; }

  // Makes a segment unless it exists, and keeps it for the lifespan. Needs a transaction.
  void keep_segment(int slot, const Lifespan& lifespan);
  // Commits that these changes are coming, which must precede them.
  void announce(const std::vector<StoredRow>& changes);

  Reclaimed reclaim();
  // Leaves the buckets listed, for a table whose rows have moved.
  void drop_segments();
  void drop_all();

 private:
  void drop_every_segment();
  std::int64_t drop_expired();
  Reclaimed sweep();

  Database& database_;
  const Table& table_;
  Time now_;
  BucketDirectory buckets_;
  // The bucket time that one segment of a ring holds.
  std::chrono::seconds span_{0};
};

}  // namespace ordercast::tables
