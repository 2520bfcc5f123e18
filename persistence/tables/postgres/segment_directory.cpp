#include "persistence/tables/postgres/segment_directory.hpp"

#include <algorithm>

namespace ordercast::tables {
namespace {

using namespace std::chrono_literals;

// The ring is over twice as long as a row's life, so a slot is empty before its next turn.
constexpr std::int64_t ring_slots = 64;
constexpr std::int64_t segments_per_retention = 24;

std::int64_t whole_seconds(Time time) {
  return floor<std::chrono::seconds>(time).time_since_epoch().count();
}

void widen(Lifespan& lifespan, const Lifespan& other) {
  lifespan = {std::min(lifespan.first_due, other.first_due),
              std::max(lifespan.keep_until, other.keep_until)};
}

// `changes` are in order, so those of one bucket are neighbours.
std::vector<std::pair<Time, Lifespan>> lifespans_by_bucket(const std::vector<StoredRow>& changes,
                                                           std::chrono::seconds grace) {
  std::vector<std::pair<Time, Lifespan>> lifespans;
  for (auto row = changes.begin(); row != changes.end();) {
    const Time bucket = row->partition.bucket;
    Time first = never;
    Time last = Time::min();
    for (; row != changes.end() && row->partition.bucket == bucket; ++row) {
      for (const Cell& cell : row->cells) {
        first = std::min(first, purge_time(cell, grace));
        last = std::max(last, purge_time(cell, grace));
      }
    }
    lifespans.push_back({bucket, {due_second(first), due_second(last)}});
  }
  return lifespans;
}

}  // namespace

SegmentDirectory::SegmentDirectory(Database& database, const Table& table, StoreMemory& memory,
                                   Time now)
    : database_(database), table_(table), memory_(memory), now_(now) {
  const TableDefinition& definition = table.definition();
  patience_ =
      std::clamp<std::chrono::seconds>(std::max(definition.ttl, definition.grace) / 16, 1s, 24h);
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
  for (const Row& row :
       database_.run("SELECT slot FROM wide_segments WHERE table_id = $1", table_.id)) {
    found.push_back(static_cast<int>(row.integer(0)));
  }
  return found;
}

std::vector<Time> SegmentDirectory::buckets(const BucketRange& range, std::size_t limit) {
  const std::string statement = R"sql(
    SELECT bucket FROM wide_buckets
    WHERE table_id = $1 AND bucket BETWEEN $2 AND $3 AND keep_until > $4
    ORDER BY bucket )sql" + std::string(range.newest_first ? "DESC" : "ASC") +
                                " LIMIT $5";
  const Time earliest = std::max(range.earliest, Time::min() + 1s);
  std::vector<Time> found;
  for (const Row& row : database_.run(statement, table_.id, due_second(earliest),
                                      whole_seconds(range.latest), whole_seconds(now_), limit)) {
    found.emplace_back(std::chrono::seconds(row.integer(0)));
  }
  return found;
}

// Making and dropping a table's segments take turns.
void SegmentDirectory::lock() {
  database_.run("SELECT pg_advisory_xact_lock(hashtext('ordercast segments'), $1::integer)",
                table_.id);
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
  auto news = lifespans_by_bucket(changes, table_.definition().grace);
  std::erase_if(news, [&](auto& entry) {
    // What was announced to end by now may have been dropped since.
    entry.second.keep_until = std::max(entry.second.keep_until, due_second(now_) + 1);
    return memory_.is_announced(table_.id, entry.first, entry.second);
  });
  if (news.empty()) return;

  // Announcing more than is needed covers the next writes too.
  const std::int64_t margin = std::min<std::chrono::seconds>(patience_, 1h).count();
  std::map<int, Lifespan> segments;
  SqlArray starts;
  SqlArray ends;
  for (auto& [bucket, lifespan] : news) {
    lifespan = {lifespan.first_due - margin, lifespan.keep_until + margin};
    widen(segments.try_emplace(slot_of(bucket), lifespan).first->second, lifespan);
    starts.add(whole_seconds(bucket));
    ends.add(lifespan.keep_until);
  }
  database_.transaction([&] {
    lock();
    if (database_.run("SELECT FROM wide_tables WHERE id = $1 AND NOT retired", table_.id).empty()) {
      throw StoreUnavailable("the table was deleted or rebuilt during the write");
    }
    for (const auto& [slot, lifespan] : segments) keep_segment(slot, lifespan);
    database_.run(R"sql(
      INSERT INTO wide_buckets AS known SELECT $1, * FROM unnest($2::bigint[], $3::bigint[])
      ON CONFLICT (table_id, bucket) DO UPDATE
      SET keep_until = greatest(known.keep_until, excluded.keep_until)
    )sql",
                  table_.id, starts, ends);
  });
  for (const auto& [bucket, lifespan] : news) memory_.note_announced(table_.id, bucket, lifespan);
}

Reclaimed SegmentDirectory::reclaim() {
  const std::int64_t dropped = drop_expired();
  Reclaimed reclaimed = sweep();
  reclaimed.dropped_segments = dropped;
  return reclaimed;
}

std::int64_t SegmentDirectory::drop_expired() {
  const std::int64_t now = whole_seconds(now_);
  if (database_
          .run("SELECT FROM wide_buckets WHERE table_id = $1 AND keep_until <= $2 LIMIT 1",
               table_.id, now)
          .empty()) {
    return 0;
  }
  Rows expired;
  database_.transaction([&] {
    lock();
    database_.run("DELETE FROM wide_buckets WHERE table_id = $1 AND keep_until <= $2", table_.id,
                  now);
    if (!is_ring()) return;
    expired = database_.run(
        "DELETE FROM wide_segments WHERE table_id = $1 AND keep_until <= $2 RETURNING slot",
        table_.id, now);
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
                  swept.next_page ? 0 : whole_seconds(now_ + patience_));
    reclaimed = {.compacted_rows = swept.rows, .has_more = true};
  });
  return reclaimed;
}

void SegmentDirectory::drop_all() {
  database_.transaction([&] {
    lock();
    database_.run("DELETE FROM wide_buckets WHERE table_id = $1", table_.id);
    for (const Row& row :
         database_.run("DELETE FROM wide_segments WHERE table_id = $1 RETURNING slot", table_.id)) {
      Segment(database_, table_, static_cast<int>(row.integer(0))).drop();
    }
  });
}

}  // namespace ordercast::tables
