#include "domain/tables/plan.hpp"

#include <algorithm>
#include <cmath>

namespace ordercast::tables {
namespace {

constexpr double assumed_qualifiers = 4;
constexpr double assumed_qualifier_bytes = 8;

double assumed_bytes(ValueType type) {
  constexpr std::array<double, names_of<ValueType>.size()> bytes{16, 8, 8, 1, 8, 16, 256, 256};
  return bytes.at(static_cast<std::size_t>(type));
}

double seconds_in(std::chrono::seconds span) {
  return static_cast<double>(span.count());
}

struct RowShape {
  double key_bytes = 0;
  double cells = 0;
  double cell_bytes = 0;
};

RowShape shape_of(const Schema& schema) {
  constexpr double bucket_and_shard = 5;
  constexpr double row_times = 19;
  constexpr double cell_header = 3;
  RowShape shape{.key_bytes = bucket_and_shard, .cell_bytes = row_times};
  for (std::size_t i = 0; i < schema.definition().columns.size(); ++i) {
    const Column& column = schema.column(i);
    if (schema.place_in_key(i)) {
      shape.key_bytes += assumed_bytes(column.type);
      continue;
    }
    const double cells = (column.is_family ? assumed_qualifiers : 1) * schema.definition().versions;
    shape.cells += cells;
    shape.cell_bytes += cells * (cell_header + assumed_bytes(column.type) +
                                 (column.is_family ? assumed_qualifier_bytes : 0));
  }
  shape.cells = std::max(shape.cells, 1.0);
  return shape;
}

class Estimator {
 public:
  Estimator(const Schema& schema, const Workload& workload, const Plan& plan)
      : schema_(schema),
        workload_(workload),
        plan_(plan),
        typical_rate_(workload.rows_per_second / workload.keys),
        hottest_rate_(workload.hottest_key_rows_per_second.value_or(typical_rate_)) {}

  LayoutEstimate estimate(const Layout& layout) const {
    double buckets = 1;
    double filling = plan_.retained_seconds;
    if (layout.bucket) {
      const double length = seconds_in(longest_length(*layout.bucket));
      const double span = workload_.query_seconds.value_or(workload_.query_rows / typical_rate_);
      // A span that does not start with a bucket reaches into one more.
      buckets = std::ceil(std::min(span, plan_.retained_seconds) / length) + 1;
      filling = std::min(filling, length);
    }
    return {.layout = layout,
            .typical = size_of(typical_rate_ * filling / layout.shards),
            .widest = size_of(hottest_rate_ * filling / layout.shards),
            .hottest_writes_per_second = hottest_rate_ / layout.shards,
            .partitions_per_query = buckets * layout.shards};
  }

  // Every shard is read by every query, so the fewest that fit; then the widest bucket.
  LayoutEstimate recommend() const {
    if (schema_.clustering().empty()) return estimate({});
    std::vector<std::optional<BucketWidth>> widths{std::nullopt};
    if (schema_.clustering()[0].type == ValueType::timestamp) {
      widths = {BucketWidth::month, BucketWidth::week, BucketWidth::day, BucketWidth::hour};
      // Space is dropped by the bucket, so one should not outlast its rows.
      while (widths.size() > 1 && seconds_in(longest_length(*widths[0])) > plan_.retained_seconds) {
        widths.erase(widths.begin());
      }
    }
    for (int shards = 1; shards <= limits::table_shards; ++shards) {
      for (const std::optional<BucketWidth> width : widths) {
        const LayoutEstimate candidate = estimate({width, shards});
        if (!candidate.is_too_wide() && !candidate.is_too_hot()) return candidate;
      }
    }
    return estimate({widths.back(), limits::table_shards});
  }

 private:
  PartitionSize size_of(double written_rows) const {
    // Without clustering columns, every write of a key goes to the same row.
    const double rows = schema_.clustering().empty() ? 1 : std::max(1.0, written_rows);
    return {rows, rows * plan_.cells_per_row, rows * plan_.row_bytes};
  }

  const Schema& schema_;
  const Workload& workload_;
  const Plan& plan_;
  double typical_rate_;
  double hottest_rate_;
};

}  // namespace

Plan plan_table(const Schema& schema, const Workload& workload) {
  const double typical_rate = workload.rows_per_second / workload.keys;
  const double hottest_rate = workload.hottest_key_rows_per_second.value_or(typical_rate);
  if (hottest_rate < typical_rate || hottest_rate > workload.rows_per_second) {
    throw InvalidValue("the hottest key's rate must be between the average and the total rate");
  }
  const TableDefinition& table = schema.definition();
  const RowShape shape = shape_of(schema);
  Plan plan{.row_bytes = workload.row_bytes.value_or(shape.key_bytes + shape.cell_bytes),
            .cells_per_row = workload.cells_per_row.value_or(shape.cells),
            .retained_seconds = table.ttl.count() == 0
                                    ? workload.horizon_days * seconds_in(std::chrono::days(1))
                                    : seconds_in(std::max(table.ttl, table.grace))};
  plan.retained_rows =
      table.clustering.empty() ? workload.keys : workload.rows_per_second * plan.retained_seconds;
  plan.data_bytes = plan.retained_rows * plan.row_bytes;

  constexpr double tuple_overhead = 44;
  constexpr double index_entry_overhead = 16;
  constexpr double index_fill = 0.6;
  const double index_bytes =
      (std::min(shape.key_bytes, plan.row_bytes) + index_entry_overhead) / index_fill;
  plan.postgres_bytes = plan.data_bytes + plan.retained_rows * (tuple_overhead + index_bytes);

  const Estimator estimator(schema, workload, plan);
  plan.declared = estimator.estimate(
      {table.bucket ? std::optional(table.bucket->width) : std::nullopt, table.shards});
  plan.recommended = estimator.recommend();
  return plan;
}

int Replication::replicas_for(Consistency level) const {
  if (level == Consistency::all) return factor;
  return level == Consistency::one || level == Consistency::local_one ? 1 : factor / 2 + 1;
}

}  // namespace ordercast::tables
