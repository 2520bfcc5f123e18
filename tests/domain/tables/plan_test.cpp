#include "domain/tables/plan.hpp"

#include "tests/domain/tables/example_tables.hpp"

namespace ordercast::tables::test {
namespace {

Schema samples_for_a_month() {
  TableDefinition definition = samples();
  definition.ttl = 30 * 24h;
  return Schema(definition);
}

const Workload fleet{
    .keys = 200'000, .rows_per_second = 40'000, .row_bytes = 100, .cells_per_row = 5};

TEST(TablePlan, SizesAFleetThatReportsEveryFiveSeconds) {
  const Plan plan = plan_table(samples_for_a_month(), fleet);
  EXPECT_DOUBLE_EQ(plan.declared.typical.rows, 17'280);
  EXPECT_DOUBLE_EQ(plan.declared.typical.bytes, 1'728'000);
  EXPECT_DOUBLE_EQ(plan.declared.hottest_writes_per_second, 0.2);
  EXPECT_DOUBLE_EQ(plan.declared.partitions_per_query, 2);
  EXPECT_DOUBLE_EQ(plan.data_bytes, 40'000.0 * 30 * 86'400 * 100);
  EXPECT_EQ(plan.recommended.layout, (Layout{BucketWidth::day, 1}));
}

TEST(TablePlan, AHotKeyGetsNarrowBucketsAndThenShards) {
  Workload workload = fleet;
  workload.hottest_key_rows_per_second = 5;
  EXPECT_EQ(plan_table(samples_for_a_month(), workload).recommended.layout,
            (Layout{BucketWidth::hour, 1}));
  workload.hottest_key_rows_per_second = 100;
  const Plan plan = plan_table(samples_for_a_month(), workload);
  EXPECT_TRUE(plan.declared.is_too_wide());
  EXPECT_EQ(plan.recommended.layout, (Layout{BucketWidth::hour, 18}));
  EXPECT_DOUBLE_EQ(plan.recommended.partitions_per_query, 36);
}

TEST(TablePlan, ATableWithoutClusteringHasOneRowForAKey) {
  TableDefinition state = samples();
  state.bucket.reset();
  state.clustering.clear();
  const Plan plan = plan_table(Schema(state), fleet);
  EXPECT_DOUBLE_EQ(plan.retained_rows, 200'000);
  EXPECT_EQ(plan.recommended.layout, Layout());
}

TEST(TablePlan, ReadsAndWritesOverlapWhenTogetherTheyExceedTheFactor) {
  using enum Consistency;
  EXPECT_TRUE((Replication{3, quorum, local_quorum}.overlaps()));
  EXPECT_TRUE((Replication{3, one, all}.overlaps()));
  EXPECT_FALSE((Replication{3, one, quorum}.overlaps()));
  EXPECT_EQ(Replication{3}.failures_survived_by(quorum), 1);
  EXPECT_EQ(Replication{4}.failures_survived_by(quorum), 1);
  EXPECT_EQ(Replication{5}.failures_survived_by(quorum), 2);
  EXPECT_EQ(Replication{5}.failures_survived_by(all), 0);
}

}  // namespace
}  // namespace ordercast::tables::test
