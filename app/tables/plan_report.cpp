#include "app/tables/plan_report.hpp"

#include <cmath>

#include <fmt/format.h>

namespace ordercast::tables {
namespace {

std::string counted(double count) {
  if (count < 100) return fmt::format("{:.3g}", count);
  return fmt::format("{}",
                     fmt::group_digits(static_cast<std::uint64_t>(std::min(count + 0.5, 1e19))));
}

std::string sized(double bytes) {
  constexpr std::array units{"B", "kB", "MB", "GB", "TB", "PB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

std::string bucket_name(const Layout& layout) {
  return std::string(layout.bucket ? name_of(*layout.bucket) : "none");
}

void print_comparison(const Plan& plan) {
  const auto line = [&](std::string_view label, const auto& figure_of) {
    fmt::print("{:36}{:>16}{:>16}\n", label, figure_of(plan.declared), figure_of(plan.recommended));
  };
  fmt::print("{:36}{:>16}{:>16}\n", "", "declared", "recommended");
  line("bucket", [](const auto& of) { return bucket_name(of.layout); });
  line("shards", [](const auto& of) { return of.layout.shards; });
  line("rows per partition", [](const auto& of) { return counted(of.typical.rows); });
  line("bytes per partition", [](const auto& of) { return sized(of.typical.bytes); });
  line("rows in the widest partition", [](const auto& of) { return counted(of.widest.rows); });
  line("cells in the widest partition", [](const auto& of) { return counted(of.widest.cells); });
  line("bytes in the widest partition", [](const auto& of) { return sized(of.widest.bytes); });
  line("writes/s to the hottest partition",
       [](const auto& of) { return counted(of.hottest_writes_per_second); });
  line("partitions read per query",
       [](const auto& of) { return counted(of.partitions_per_query); });
}

void print_verdict(const Schema& schema, const Plan& plan) {
  if (plan.declared.is_too_wide()) {
    fmt::print("Too wide: a partition should stay under {} and {} cells.\n",
               sized(advised_partition_bytes), counted(advised_partition_cells));
  }
  if (plan.declared.is_too_hot()) {
    fmt::print("Too hot: a partition should take under {} writes a second.\n",
               counted(advised_partition_writes_per_second));
  }
  if (plan.recommended.is_too_wide() || plan.recommended.is_too_hot()) {
    fmt::print("No bucket and shard count is enough; add a column to the partition key.\n");
  } else if (plan.recommended.layout == plan.declared.layout) {
    fmt::print("The declared bucket and shards are the recommended ones.\n");
  } else {
    fmt::print("Recommended: bucket {}, shards {}.\n", bucket_name(plan.recommended.layout),
               plan.recommended.layout.shards);
  }
  if (schema.definition().ttl.count() == 0 && !plan.recommended.layout.bucket &&
      !schema.clustering().empty()) {
    fmt::print("Without a TTL or a bucket, a partition grows for as long as it gets new rows.\n");
  }
}

}  // namespace

void print_plan(const Schema& schema, const Plan& plan) {
  fmt::print("rows of {} in {} cells\n\n", sized(plan.row_bytes), counted(plan.cells_per_row));
  print_comparison(plan);
  fmt::print("\n");
  print_verdict(schema, plan);
  constexpr double seconds_a_day = 86'400;
  fmt::print("\nDisk {} {} days: {} rows, {} of data, about {} on PostgreSQL.\n",
             schema.definition().ttl.count() == 0 ? "after" : "over the",
             counted(plan.retained_seconds / seconds_a_day), counted(plan.retained_rows),
             sized(plan.data_bytes), sized(plan.postgres_bytes));
}

void print_replication(const Replication& replication, const Plan& plan) {
  const int reads = replication.replicas_for(replication.read);
  const int writes = replication.replicas_for(replication.write);
  fmt::print("\nReplication factor {} holds {} before compression.\n", replication.factor,
             sized(plan.data_bytes * replication.factor));
  fmt::print("Reads at {} and writes at {} {}: {} + {} {} {}, so a read {}.\n",
             name_of(replication.read), name_of(replication.write),
             replication.overlaps() ? "overlap" : "do not overlap", reads, writes,
             replication.overlaps() ? ">" : "<=", replication.factor,
             replication.overlaps() ? "sees every acknowledged write" : "may be stale");
  const int for_reads = replication.failures_survived_by(replication.read);
  const int for_writes = replication.failures_survived_by(replication.write);
  fmt::print("Nodes that may fail: {} ({} for reads, {} for writes).\n",
             std::min(for_reads, for_writes), for_reads, for_writes);
}

}  // namespace ordercast::tables
