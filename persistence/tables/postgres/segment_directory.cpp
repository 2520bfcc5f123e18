#include "persistence/tables/postgres/segment_directory.hpp"

#include <algorithm>

#include "persistence/tables/postgres/write_gate.hpp"

namespace ordercast::tables {
namespace {

using namespace std::chrono_literals;

// The ring is over twice as long as a row's life, so a slot is empty before its next turn.
constexpr std::int64_t ring_slots = 64;
constexpr std::int64_t segments_per_retention = 24;

void widen(Lifespan& lifespan, const Lifespan& other) {
  lifespan = {std::min(lifespan.first_due, other.first_due),
              std::max(lifespan.keep_until, other.keep_until)};
}

}  // namespace

SegmentDirectory::SegmentDirectory(Database& database, const Table& table, StoreMemory& memory,
                                   Time now)
    : database_(database), table_(table), now_(now), buckets_(database, table, memory, now) {
  const TableDefinition& definition = table.definition();
  if (definition.bucket && table.first_retention > 0s) {
    const std::chrono::seconds width = longest_length(definition.bucket->width);
    span_ = width * (1 + (table.first_retention - 1s) / (width * segments_per_retention));
  }
}

int SegmentDirectory::slot_of(Time bucket) const {
  if (!is_ring()) return 0;
  return static_cast<int>((whole_seconds(bucket) / span_.count() % ring_slots + ring_slots) %
                          ring_slots);
}

std::vector<int> SegmentDirectory::slots() {
  std::vector<int> found;
  for (const Row& row : database_.run(
           "SELECT slot FROM wide_segments WHERE table_id = $1 ORDER BY slot", table_.id)) {
    found.push_back(static_cast<int>(row.integer(0)));
  }
  return found;
}

void SegmentDirectory::keep_segment(int slot, const Lifespan& lifespan) {
  database_.run(R"sql(
    INSERT INTO wide_segments AS known (table_id, slot, first_due, keep_until)
    VALUES ($1, $2, $3, $4)
    ON CONFLICT (table_id, slot) DO UPDATE
    SET first_due = least(known.first_due, $3), keep_until = greatest(known.keep_until, $4)
  )sql",
                table_.id, slot, lifespan.first_due, lifespan.keep_until);
  Segment(database_, table_, slot).create();
}

void SegmentDirectory::announce(const std::vector<StoredRow>& changes) {
  buckets_.announce(changes, table_.definition().grace, [&](const BucketLifespans& news) {
    require_unmoved(database_, table_, changes);
    std::map<int, Lifespan> segments;
    for (const auto& [bucket, lifespan] : news) {
      widen(segments.try_emplace(slot_of(bucket), lifespan).first->second, lifespan);
    }
    for (const auto& [slot, lifespan] : segments) keep_segment(slot, lifespan);
  });
}

Reclaimed SegmentDirectory::reclaim() {
  const std::int64_t dropped = drop_expired();
  Reclaimed reclaimed = sweep();
  reclaimed.dropped_segments = dropped;
  return reclaimed;
}

std::int64_t SegmentDirectory::drop_expired() {
  if (!buckets_.has_expired()) return 0;
  Rows expired;
  database_.transaction([&] {
    buckets_.forget_expired();
    if (!is_ring()) return;
    expired = database_.run(
        "DELETE FROM wide_segments WHERE table_id = $1 AND keep_until <= $2 RETURNING slot",
        table_.id, whole_seconds(now_));
    for (const Row& row : expired) {
      Segment(database_, table_, static_cast<int>(row.integer(0))).drop();
    }
  });
  return std::ssize(expired);
}

// A segment of a ring is only swept when it has outlived its turn to be dropped.
Reclaimed SegmentDirectory::sweep() {
  Reclaimed reclaimed;
  database_.transaction([&] {
    const Rows due = database_.run(R"sql(
      SELECT slot, sweep_page FROM wide_segments
      WHERE table_id = $1 AND first_due <= $2 AND sweep_after <= $3
      ORDER BY sweep_after, slot LIMIT 1 FOR UPDATE SKIP LOCKED
    )sql",
                                   table_.id, whole_seconds(now_ - 2 * span_), whole_seconds(now_));
    if (due.empty()) return;
    const int slot = static_cast<int>(due[0].integer(0));
    const Segment::Swept swept = Segment(database_, table_, slot).sweep(due[0].integer(1), now_);
    database_.run(R"sql(
      UPDATE wide_segments SET sweep_page = $3, sweep_after = $4 WHERE table_id = $1 AND slot = $2
    )sql",
                  table_.id, slot, swept.next_page.value_or(0),
                  swept.next_page ? 0 : whole_seconds(now_ + buckets_.patience()));
    reclaimed = {.compacted_rows = swept.rows, .has_more = true};
  });
  return reclaimed;
}

void SegmentDirectory::drop_segments() {
  if (!slots().empty()) database_.transaction([&] { drop_every_segment(); });
}

void SegmentDirectory::drop_all() {
  database_.transaction([&] {
    drop_every_segment();
    buckets_.forget_all();
  });
}

void SegmentDirectory::drop_every_segment() {
  buckets_.lock();
  for (const Row& row :
       database_.run("DELETE FROM wide_segments WHERE table_id = $1 RETURNING slot", table_.id)) {
    Segment(database_, table_, static_cast<int>(row.integer(0))).drop();
  }
}

}  // namespace ordercast::tables
