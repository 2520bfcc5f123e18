#pragma once

#include "domain/tables/consistency.hpp"
#include "domain/tables/schema.hpp"

// Sizing a table before it has rows.
namespace ordercast::tables {

// Cassandra's advice for one partition, and the write rate past which one is a hot spot.
constexpr double advised_partition_bytes = 100e6;
constexpr double advised_partition_cells = 100'000;
constexpr double advised_partition_writes_per_second = 1'000;

struct Workload {
  // Distinct values of the partition key, and new rows for all of them together.
  double keys = 1;
  double rows_per_second = 1;
  // By default all keys are equally busy.
  std::optional<double> hottest_key_rows_per_second;
  // By default these follow from the columns.
  std::optional<double> row_bytes;
  std::optional<double> cells_per_row;
  // A query asks for a key's latest rows, or else for a span of time.
  double query_rows = limits::default_page_items;
  std::optional<double> query_seconds;
  // How far ahead to look for a table without a TTL.
  double horizon_days = 365;
};

struct Layout {
  std::optional<BucketWidth> bucket;
  int shards = 1;

  bool operator==(const Layout&) const = default;
};

struct PartitionSize {
  double rows = 0;
  double cells = 0;
  double bytes = 0;
};

struct LayoutEstimate {
  Layout layout;
  PartitionSize typical;
  PartitionSize widest;
  double hottest_writes_per_second = 0;
  // At most, for a typical key.
  double partitions_per_query = 0;

  bool is_too_wide() const {
    return widest.bytes > advised_partition_bytes || widest.cells > advised_partition_cells;
  }
  bool is_too_hot() const {
    return hottest_writes_per_second > advised_partition_writes_per_second;
  }
};

struct Plan {
  double row_bytes = 0;
  double cells_per_row = 0;
  LayoutEstimate declared;
  LayoutEstimate recommended;
  // Rows stay on disk for the longer of TTL and grace period; without a TTL, this is the horizon.
  double retained_seconds = 0;
  double retained_rows = 0;
  // One copy of the keys and cells, and the same with PostgreSQL's tuple headers and index.
  double data_bytes = 0;
  double postgres_bytes = 0;
};

// Throws InvalidValue for a workload that contradicts itself.
Plan plan_table(const Schema& schema, const Workload& workload);

// Within one data centre, where LOCAL_QUORUM is QUORUM.
struct Replication {
  int factor = 3;
  Consistency read = Consistency::local_quorum;
  Consistency write = Consistency::local_quorum;

  int replicas_for(Consistency level) const;
  // Every read meets a replica that has every acknowledged write.
  bool overlaps() const { return replicas_for(read) + replicas_for(write) > factor; }
  int failures_survived_by(Consistency level) const { return factor - replicas_for(level); }
};

}  // namespace ordercast::tables
