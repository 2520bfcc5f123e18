#include "tests/persistence/tables/contract/store_contract.hpp"

namespace ordercast::tables::test {
namespace {

TEST_P(StoreContract, AQueryWalksBucketsAndMergesShardsInEitherDirection) {
  TableDefinition definition = samples();
  definition.shards = 4;
  declare(definition);
  std::vector<StoredRow> batch;
  Values newest_first;
  for (int id = 0; id < 300; ++id) {
    batch.push_back(sample(noon - id * 7h, id, {}));
    newest_first.emplace_back(id);
  }
  write(batch);
  EXPECT_EQ(column("id", {.limit = 1000}), newest_first);
  EXPECT_EQ(column("id", {.reverse = true, .limit = 37}),
            Values(newest_first.rbegin(), newest_first.rend()));
  EXPECT_EQ(column("id", {.from = noon - 28h, .to = noon - 7h}), (Values{2, 3, 4}));
  EXPECT_EQ(column("id", {.from = noon, .to = noon - 7h}), Values{});
  EXPECT_EQ(column("id", {.key = {{"device", "other"s}}}), Values{});
  EXPECT_FALSE(page({.limit = 300}).next_cursor);
}

TEST_P(StoreContract, ARangeAppliesToTheFirstClusteringColumnThatTheKeyLeavesOpen) {
  declare(samples());
  write({sample(noon, 1, {}), sample(noon, 2, {}), sample(noon, 3, {}), sample(noon + 1s, 2, {})});
  const ColumnValues key{{"at", noon}, {"device", "d"s}};
  EXPECT_EQ(column("id", {.key = key, .from = 2}), (Values{2, 3}));
  EXPECT_EQ(column("id", {.key = key, .to = 3, .reverse = true}), (Values{2, 1}));
}

TEST_P(StoreContract, AQueryThatWouldScanIsRefusedWithTheMissingKey) {
  declare(samples());
  const auto asking = [&](const Query& query) { return [=, this] { page(query); }; };
  EXPECT_THAT(asking({.key = {{"at", noon}}}), is_refused_at("/key/device", "scan"));
  EXPECT_THAT(asking({.key = {{"device", "d"s}, {"id", 1}}}), is_refused_at("/key/at", "scan"));
  EXPECT_THAT(asking({.key = {{"device", "d"s}, {"note", "x"s}}}), is_refused_at("/key/note"));
}

TEST_P(StoreContract, ACursorIsAKeySoNewRowsShiftNothing) {
  declare(samples());
  write({sample(noon, 2, {}), sample(noon, 4, {}), sample(noon, 6, {})});
  const std::string cursor = page({.limit = 2}).next_cursor.value();
  write({sample(noon, 1, {}), sample(noon, 5, {}), deletion(noon, 4, noon + 1s)});
  EXPECT_EQ(column("id", {.cursor = cursor}), (Values{5, 6}));
  for (const Query& misuse : {Query{.reverse = true, .cursor = cursor},
                              Query{.key = {{"device", "other"s}}, .cursor = cursor},
                              Query{.cursor = cursor + "00"}, Query{.cursor = cursor + "z"}}) {
    EXPECT_THAT([&] { page(misuse); }, is_refused_at("/cursor"));
  }
}

TEST_P(StoreContract, SelectsColumnsAndSingleQualifiers) {
  declare(samples());
  write({sample(noon, 1, {{"count", 1}, {"note", "n"s}, {"metric.a.b", 1.0}, {"metric.c", 2.0}})});
  const Query query{.columns = {"count", "metric.a.b"}};
  EXPECT_EQ(page(query).rows.at(0).fields.size(), 2);
  EXPECT_EQ(column("metric.a.b", query), Values{1.0});
  EXPECT_EQ(page({.columns = {"metric"}}).rows.at(0).fields.size(), 2);
}

TEST_P(StoreContract, APageOfLargeRowsEndsEarlyWithACursor) {
  declare(samples());
  std::vector<StoredRow> batch;
  batch.reserve(100);
  for (int id = 0; id < 100; ++id) {
    batch.push_back(sample(noon, id, {{"note", std::string(limits::cell_bytes, 'x')}}));
  }
  write(batch);
  EXPECT_LT(page().rows.size(), 100);
  EXPECT_EQ(all_pages().size(), 100);
}

TEST_P(StoreContract, ALongWalkThroughEmptyPartitionsPausesWithACursor) {
  TableDefinition definition = samples();
  definition.shards = limits::table_shards;
  declare(definition);
  constexpr int days = limits::partitions_per_page / limits::table_shards + 2;
  std::vector<StoredRow> batch;
  batch.reserve(days);
  for (int day = 0; day < days; ++day) batch.push_back(sample(noon - day * 24h, day, {}));
  write(batch);
  for (const bool reverse : {false, true}) {
    EXPECT_LT(page({.reverse = reverse}).rows.size(), days);
    EXPECT_EQ(all_pages({.reverse = reverse}).size(), days);
  }
}

TEST_P(StoreContract, TotalsStayExactUnderRetriesCorrectionsAndDeletes) {
  declare(samples());
  const std::vector<StoredRow> batch{
      sample(noon, 1, {{"count", 5}}), sample(noon, 2, {{"count", -2}, {"metric.a", 0.5}}),
      sample(noon, 3, {{"count", 100}}), sample(noon - 1h, 4, {{"count", 1}}),
      sample(noon - 24h, 5, {{"count", 9}})};
  write(batch);
  write({deletion(noon, 3, noon + 1s), sample(noon, 1, {{"count", 6}}, noon + 1s)});
  write(batch);

  Query query{.key = {{"device", "d"s}}, .limit = 1};
  const TotalsPage today = read_totals(*store(), schema(), query, {}, now);
  ASSERT_EQ(today.buckets.size(), 1);
  EXPECT_EQ(today.buckets[0].bucket, noon - 12h);
  EXPECT_EQ(today.buckets[0].rows, 3);
  const ColumnTotal& count = today.buckets[0].columns.at({schema().column_named("count"), ""});
  EXPECT_EQ(count.count, 3);
  EXPECT_TRUE(count.whole_sum == 5);
  EXPECT_EQ((Values{count.min, count.max}), (Values{-2, 6}));
  EXPECT_EQ(today.buckets[0].columns.at({schema().column_named("metric"), "a"}).real_sum, 0.5);

  query.cursor = today.next_cursor.value();
  const TotalsPage yesterday = read_totals(*store(), schema(), query, {}, now);
  EXPECT_EQ(yesterday.buckets.at(0).rows, 1);
  EXPECT_FALSE(yesterday.next_cursor);
  EXPECT_EQ(
      read_totals(*store(), schema(), {.key = query.key}, BucketWidth::hour, now).buckets.size(),
      3);
}

}  // namespace
}  // namespace ordercast::tables::test
