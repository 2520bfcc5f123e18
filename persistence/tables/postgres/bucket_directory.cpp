#include "persistence/tables/postgres/bucket_directory.hpp"

#include <algorithm>

#include "persistence/tables/postgres/segment.hpp"

namespace ordercast::tables {
namespace {

using namespace std::chrono_literals;

// `changes` are in order, so those of one bucket are neighbours.
BucketLifespans lifespans_by_bucket(const std::vector<StoredRow>& changes,
                                    std::chrono::seconds grace) {
  BucketLifespans lifespans;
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

BucketDirectory::BucketDirectory(Database& database, const Table& table, StoreMemory& memory,
                                 Time now)
    : database_(database), table_(table), memory_(memory), now_(now) {}

std::chrono::seconds BucketDirectory::patience() const {
  const TableDefinition& definition = table_.definition();
  return std::clamp<std::chrono::seconds>(std::max(definition.ttl, definition.grace) / 16, 1s, 24h);
}

std::vector<Time> BucketDirectory::list(const BucketRange& range, std::size_t limit) {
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

void BucketDirectory::announce(const std::vector<StoredRow>& changes, std::chrono::seconds grace,
                               const std::function<void(const BucketLifespans&)>& also) {
  BucketLifespans news = lifespans_by_bucket(changes, grace);
  std::erase_if(news, [&](auto& entry) {
    // What was announced to end by now may have been dropped since.
    entry.second.keep_until = std::max(entry.second.keep_until, due_second(now_) + 1);
    return memory_.is_announced(table_.id, entry.first, entry.second);
  });
  if (news.empty()) return;

  // Announcing more than is needed covers the next writes too.
  const std::int64_t margin = std::min<std::chrono::seconds>(patience(), 1h).count();
  SqlArray starts;
  SqlArray ends;
  for (auto& [bucket, lifespan] : news) {
    lifespan = {lifespan.first_due - margin, lifespan.keep_until + margin};
    starts.add(whole_seconds(bucket));
    ends.add(lifespan.keep_until);
  }
  database_.transaction([&] {
    lock();
    if (database_.run("SELECT FROM wide_tables WHERE id = $1 AND NOT retired", table_.id).empty()) {
      throw StoreUnavailable("the table was deleted or rebuilt during the write");
    }
    also(news);
    database_.run(R"sql(
      INSERT INTO wide_buckets AS known SELECT $1, * FROM unnest($2::bigint[], $3::bigint[])
      ON CONFLICT (table_id, bucket) DO UPDATE
      SET keep_until = greatest(known.keep_until, excluded.keep_until)
    )sql",
                  table_.id, starts, ends);
  });
  for (const auto& [bucket, lifespan] : news) memory_.note_announced(table_.id, bucket, lifespan);
}

bool BucketDirectory::has_expired() {
  return !database_
              .run("SELECT FROM wide_buckets WHERE table_id = $1 AND keep_until <= $2 LIMIT 1",
                   table_.id, whole_seconds(now_))
              .empty();
}

void BucketDirectory::lock() {
  database_.run("SELECT pg_advisory_xact_lock(hashtext('ordercast segments'), $1::integer)",
                table_.id);
}

void BucketDirectory::forget_expired() {
  lock();
  database_.run("DELETE FROM wide_buckets WHERE table_id = $1 AND keep_until <= $2", table_.id,
                whole_seconds(now_));
}

void BucketDirectory::forget_all() {
  lock();
  database_.run("DELETE FROM wide_buckets WHERE table_id = $1", table_.id);
}

}  // namespace ordercast::tables
