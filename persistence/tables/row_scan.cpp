#include "persistence/tables/row_scan.hpp"

#include <algorithm>

namespace ordercast::tables {
namespace {

constexpr std::size_t buckets_per_listing = 64;
constexpr std::size_t most_partitions_per_read = 16;
constexpr std::size_t most_rows_per_read = 4'096;

BucketRange buckets_under(const Schema& schema, const Slice& slice) {
  const bool descending = schema.clustering()[0].order == Order::descending;
  const auto bucket_at = [&](const Bound& bound, Time open_end) {
    const std::vector<Value> values = key_values(schema.clustering(), bound.prefix);
    if (values.empty()) return open_end;
    return bucket_start(schema.definition().bucket->width, std::get<Time>(values[0]));
  };
  return {.earliest = bucket_at(descending ? slice.high : slice.low, Time::min()),
          .latest = bucket_at(descending ? slice.low : slice.high, Time::max()),
          .newest_first = descending != slice.reverse};
}

// Shards share the rows evenly, so each is asked for its part and a margin.
std::size_t share_of_a_shard(std::size_t rows, std::size_t shards) {
  return std::min(rows, rows * 3 / (2 * shards) + 4);
}

}  // namespace

RowScan::RowScan(TableStore& store, const Schema& schema, QueryPath path, std::size_t appetite)
    : store_(store),
      schema_(schema),
      path_(std::move(path)),
      rows_per_read_(
          share_of_a_shard(std::min(appetite, most_rows_per_read), schema.definition().shards)) {
  if (schema.definition().bucket) {
    unlisted_ = buckets_under(schema, path_.slice);
  } else {
    unread_.emplace_back();
  }
}

std::optional<StoredRow> RowScan::next() {
  while (shards_.empty()) {
    if (!open_next_bucket()) return std::nullopt;
  }
  const auto later = [this](Shard& left, Shard& right) { return comes_after(left, right); };
  std::pop_heap(shards_.begin(), shards_.end(), later);
  Shard& shard = shards_.back();
  StoredRow row = std::move(shard.head());
  if (++shard.taken == shard.run.rows.size() && !shard.run.is_complete) {
    Slice rest = path_.slice;
    rest.start_at({row.clustering, false});
    // Needing more means that many rows are dead, or that the caller wants a lot.
    rows_per_read_ =
        std::min(2 * rows_per_read_, share_of_a_shard(most_rows_per_read, shards_.size()));
    shard = {std::move(store_.read({row.partition}, rest, rows_per_read_).at(0))};
  }
  if (shard.taken == shard.run.rows.size()) {
    shards_.pop_back();
  } else {
    std::push_heap(shards_.begin(), shards_.end(), later);
  }
  return row;
}

bool RowScan::comes_after(Shard& left, Shard& right) const {
  return path_.slice.reverse ? left.head().clustering < right.head().clustering
                             : left.head().clustering > right.head().clustering;
}

bool RowScan::open_next_bucket() {
  if (unopened_.empty() && !read_ahead()) return false;
  shards_ = std::move(unopened_.front());
  unopened_.pop_front();
  std::make_heap(shards_.begin(), shards_.end(),
                 [this](Shard& left, Shard& right) { return comes_after(left, right); });
  return true;
}

bool RowScan::read_ahead() {
  if (unread_.empty() && unlisted_) list_buckets();
  if (unread_.empty()) return false;
  if (partitions_read_ >= limits::partitions_per_page) {
    paused_at_ = start_of(unread_.front());
    return false;
  }
  const int shards = schema_.definition().shards;
  std::vector<Partition> partitions;
  for (std::size_t i = 0; i < buckets_per_read_ && !unread_.empty(); ++i) {
    for (int shard = 0; shard < shards; ++shard) {
      partitions.push_back({unread_.front(), path_.partition_key, shard});
    }
    unread_.pop_front();
  }
  std::vector<RowRun> runs = store_.read(partitions, path_.slice, rows_per_read_);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (partitions[i].shard == 0) unopened_.emplace_back();
    if (!runs[i].rows.empty()) unopened_.back().push_back({std::move(runs[i])});
  }
  partitions_read_ += partitions.size();
  // A busy key is served by its first bucket; a quiet one is walked in ever longer strides.
  if (2 * buckets_per_read_ * shards <= most_partitions_per_read) buckets_per_read_ *= 2;
  return true;
}

void RowScan::list_buckets() {
  const std::vector<Time> buckets = store_.buckets(*unlisted_, buckets_per_listing);
  unread_.assign(buckets.begin(), buckets.end());
  if (buckets.size() < buckets_per_listing) {
    unlisted_.reset();
  } else if (unlisted_->newest_first) {
    unlisted_->latest = buckets.back() - std::chrono::seconds(1);
  } else {
    unlisted_->earliest = buckets.back() + std::chrono::seconds(1);
  }
}

Bound RowScan::start_of(Time bucket) const {
  const KeyColumn& column = schema_.clustering()[0];
  const bool newest_first = (column.order == Order::descending) != path_.slice.reverse;
  const Time first = newest_first ? bucket_end(schema_.definition().bucket->width, bucket) -
                                        std::chrono::milliseconds(1)
                                  : bucket;
  Bound start;
  append_to_key(start.prefix, column, serialize(column.type, first));
  return start;
}

}  // namespace ordercast::tables
