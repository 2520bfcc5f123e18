#pragma once

#include <deque>

#include "persistence/tables/table_store.hpp"

namespace ordercast::tables {

// Reads a key's rows in order, across its buckets and shards.
class RowScan {
 public:
  // `appetite` is the number of rows that the caller expects to take.
  RowScan(TableStore& store, const Schema& schema, QueryPath path, std::size_t appetite);

  // The next stored row, live or not. None at the end, or after limits::partitions_per_page.
  std::optional<StoredRow> next();
  // Where to go on, if `next` stopped before the end. This is always between two buckets.
  const std::optional<Bound>& paused_at() const { return paused_at_; }

 private:
  struct Shard {
    RowRun run;
    std::size_t taken = 0;

    StoredRow& head() { return run.rows[taken]; }
  };

  bool open_next_bucket();
  bool read_ahead();
  void list_buckets();
  Bound start_of(Time bucket) const;
  bool comes_after(Shard& left, Shard& right) const;

  TableStore& store_;
  const Schema& schema_;
  QueryPath path_;
  std::size_t rows_per_read_;
  std::size_t buckets_per_read_ = 1;
  std::size_t partitions_read_ = 0;
  std::optional<BucketRange> unlisted_;
  std::deque<Time> unread_;
  std::deque<std::vector<Shard>> unopened_;
  // A heap of the current bucket's shards that still have rows.
  std::vector<Shard> shards_;
  std::optional<Bound> paused_at_;
};

}  // namespace ordercast::tables
