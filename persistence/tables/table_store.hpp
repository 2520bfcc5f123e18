#pragma once

#include "domain/tables/condition.hpp"
#include "domain/tables/query.hpp"

namespace ordercast::tables {

// The store cannot serve the request now, and may have applied a write. Repeating it is safe.
struct StoreUnavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The row's key as JSON, for a message.
std::string key_text(const Schema& schema, const StoredRow& row);

// The text names the row by its key.
struct RowTooLarge : std::runtime_error {
  RowTooLarge(const Schema& schema, const StoredRow& row);

  // The partition key, then the clustering key.
  std::string key;
};

// The buckets that start between two times, both included.
struct BucketRange {
  Time earliest = Time::min();
  Time latest = Time::max();
  bool newest_first = false;
};

struct RowRun {
  // Reconciled. They may hold tombstones and expired cells, or nothing else.
  std::vector<StoredRow> rows;
  // False if the slice may go on past these rows, of which there is then at least one.
  bool is_complete = true;
};

struct ConditionalOutcome {
  bool applied = false;
  // If not applied, the live cells of those of the rows that exist.
  std::vector<StoredRow> current;
};

// Decides a conditional write from what is stored for each of its rows, and stamps the changes so
// that they win over it.
ConditionalOutcome judge_and_stamp(std::vector<StoredRow>& changes,
                                   const std::vector<Cells>& stored, const Condition& condition,
                                   Time now);

struct Reclaimed {
  std::int64_t dropped_segments = 0;
  std::int64_t compacted_rows = 0;
  // Another step would find work now.
  bool has_more = false;
};

struct WidePartition {
  Partition partition;
  std::int64_t rows = 0;
  std::int64_t bytes = 0;
};

// Counts include what is deleted or expired and not yet reclaimed.
struct Footprint {
  std::int64_t rows = 0;
  std::int64_t disk_bytes = 0;
  std::vector<WidePartition> widest;
  // The counts were scaled up from a sample.
  bool is_estimate = false;

  // Sorts `widest`, and cuts it to limits::reported_partitions.
  void keep_widest();
};

// One table's rows in one store, for one thread; every call blocks. A store knows partitions and
// slices only: walking buckets, merging shards and paging happen above it.
class TableStore {
 public:
  virtual ~TableStore() = default;

  // Makes the store ready for the table as it is now defined. Repeatable, and the only call that
  // is made inside a transaction of the catalogue.
  virtual void prepare() = 0;
  virtual void drop() = 0;

  // Merges each change into its row. The changes to one partition apply together.
  virtual void write(std::vector<StoredRow> changes) = 0;
  // The same within one partition, if the condition holds for every row. It wins over all that
  // the rows hold, whatever its write time.
  virtual ConditionalOutcome write_if(std::vector<StoredRow> changes,
                                      const Condition& condition) = 0;

  // Lists every bucket that holds live cells of any key, and perhaps some that do not.
  virtual std::vector<Time> buckets(const BucketRange& range, std::size_t limit) = 0;
  // The first rows of the slice in each partition, at most `limit` of each.
  virtual std::vector<RowRun> read(const std::vector<Partition>& partitions, const Slice& slice,
                                   std::size_t limit) = 0;

  // One bounded step of giving back space. It changes nothing that a read could see.
  virtual Reclaimed reclaim() = 0;
  virtual Footprint footprint() = 0;
};

}  // namespace ordercast::tables
