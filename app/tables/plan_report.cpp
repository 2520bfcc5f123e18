#include "app/tables/plan_report.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"

namespace ordercast::tables {
namespace {

std::string counted(double count) {
  if (count < 100) return fmt::format("{:.3g}", count);
  return fmt::format("{}",
                     fmt::group_digits(static_cast<std::uint64_t>(std::min(count + 0.5, 1e19))));
}

std::string bucket_name(const Layout& layout) {
  return std::string(layout.bucket ? name_of(*layout.bucket) : "none");
}

void print_comparison(const Plan& plan) {
  TextRows rows{{"", "declared", "recommended"}};
  const auto line = [&](const char* label, const auto& figure_of) {
    rows.push_back({label, figure_of(plan.declared), figure_of(plan.recommended)});
  };
  line("bucket", [](const auto& of) { return bucket_name(of.layout); });
  line("shards", [](const auto& of) { return std::to_string(of.layout.shards); });
  line("rows per partition", [](const auto& of) { return counted(of.typical.rows); });
  line("bytes per partition", [](const auto& of) { return sized(of.typical.bytes); });
  line("rows in the widest partition", [](const auto& of) { return counted(of.widest.rows); });
  line("cells in the widest partition", [](const auto& of) { return counted(of.widest.cells); });
  line("bytes in the widest partition", [](const auto& of) { return sized(of.widest.bytes); });
  line("writes/s to the hottest partition",
       [](const auto& of) { return counted(of.hottest_writes_per_second); });
  line("partitions read per query",
       [](const auto& of) { return counted(of.partitions_per_query); });
  print_table("<>>", rows);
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

void print_disk(const Schema& schema, const Plan& plan) {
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

nlohmann::json size_view(const PartitionSize& size) {
  return {{"rows", size.rows}, {"cells", size.cells}, {"bytes", size.bytes}};
}

nlohmann::json estimate_view(const LayoutEstimate& estimate) {
  return {{"bucket", bucket_name(estimate.layout)},
          {"shards", estimate.layout.shards},
          {"typical_partition", size_view(estimate.typical)},
          {"widest_partition", size_view(estimate.widest)},
          {"hottest_writes_per_second", estimate.hottest_writes_per_second},
          {"partitions_per_query", estimate.partitions_per_query},
          {"is_too_wide", estimate.is_too_wide()},
          {"is_too_hot", estimate.is_too_hot()}};
}

}  // namespace

void print_plan(const PlanReport& report) {
  const Plan& plan = report.plan;
  fmt::print("{}: rows of {} in {} cells\n\n", report.name, sized(plan.row_bytes),
             counted(plan.cells_per_row));
  print_comparison(plan);
  fmt::print("\n");
  print_verdict(report.schema, plan);
  print_disk(report.schema, plan);
  print_replication(report.replication, plan);
  fmt::print("\nOn Cassandra:\n\n{}", report.cql);
}

nlohmann::json plan_view(const PlanReport& report) {
  const Plan& plan = report.plan;
  const Replication& replication = report.replication;
  return {{"row_bytes", plan.row_bytes},
          {"cells_per_row", plan.cells_per_row},
          {"declared", estimate_view(plan.declared)},
          {"recommended", estimate_view(plan.recommended)},
          {"retained_seconds", plan.retained_seconds},
          {"retained_rows", plan.retained_rows},
          {"data_bytes", plan.data_bytes},
          {"postgres_bytes", plan.postgres_bytes},
          {"replication_factor", replication.factor},
          {"reads_overlap_writes", replication.overlaps()},
          {"failures_survived_by_reads", replication.failures_survived_by(replication.read)},
          {"failures_survived_by_writes", replication.failures_survived_by(replication.write)},
          {"cql", report.cql}};
}

}  // namespace ordercast::tables
