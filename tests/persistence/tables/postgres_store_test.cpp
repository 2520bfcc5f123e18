#include "tests/persistence/tables/tables_fixture.hpp"

namespace ordercast::tables::test {
namespace {

class PostgresStore : public TablesFixture {
 protected:
  void declare_with_ttl(std::chrono::seconds ttl) {
    TableDefinition definition = samples();
    definition.ttl = ttl;
    declare(definition);
  }
  std::int64_t physical_tables() {
    return database.run("SELECT count(*) FROM pg_tables WHERE tablename LIKE 'wide\\_rows%'")[0]
        .integer(0);
  }
  std::vector<StoredRow> many_samples(int count, const ColumnValues& values) {
    std::vector<StoredRow> batch;
    batch.reserve(count);
    for (int id = 0; id < count; ++id) batch.push_back(sample(noon, id, values));
    return batch;
  }
};

TEST_F(PostgresStore, ExpiredDaysAreDroppedWholeWithoutTouchingRows) {
  declare_with_ttl(12 * 24h);
  Reclaimed total;
  for (int day = 0; day < 30; ++day) {
    now = noon + day * 24h;
    write({sample(now, day, {{"count", day}})});
    const Reclaimed step = reclaim_all();
    total.dropped_segments += step.dropped_segments;
    total.compacted_rows += step.compacted_rows;
  }
  EXPECT_EQ(total.dropped_segments, 17);
  EXPECT_EQ(total.compacted_rows, 0);
  EXPECT_EQ(physical_tables(), 13);
  EXPECT_EQ(column("id").size(), 12);

  write({sample(noon, 99, {})});
  EXPECT_EQ(column("id").back(), Value(99));
}

TEST_F(PostgresStore, ACellThatOutlivesItsDayIsKeptAndTheRestCompacted) {
  declare_with_ttl(12 * 24h);
  write({sample(noon, 1, {{"count", 1}}), sample(noon, 2, {{"count", 2}}), deletion(noon, 3)});
  write({sample(noon, 1, {{"note", "kept"s}}, noon + 1s, 0s)});
  now += 20 * 24h;
  EXPECT_EQ(reclaim_all().dropped_segments, 0);
  EXPECT_EQ(store()->footprint().rows, 1);
  EXPECT_EQ(column("note"), Values{"kept"s});
}

TEST_F(PostgresStore, CompactionTakesBoundedSteps) {
  TableDefinition definition = samples();
  definition.bucket.reset();
  definition.ttl = 1h;
  declare(definition);
  constexpr int rows = 3'000;
  write(many_samples(rows, {{"note", std::string(1'000, 'x')}}));
  now += limits::default_tombstone_grace;
  const Reclaimed first = store()->reclaim();
  EXPECT_GT(first.compacted_rows, 0);
  EXPECT_LT(first.compacted_rows, rows);
  EXPECT_EQ(reclaim_all().compacted_rows, rows - first.compacted_rows);
  EXPECT_EQ(store()->footprint().rows, 0);
}

TEST_F(PostgresStore, ScatteredTimesMakeABoundedNumberOfPhysicalTables) {
  declare_with_ttl(24h);
  std::vector<StoredRow> batch;
  batch.reserve(500);
  for (int id = 0; id < 500; ++id) batch.push_back(sample(noon - id * 97 * 24h, id, {}));
  write(batch);
  EXPECT_LE(physical_tables(), 64);
  EXPECT_EQ(column("id").size(), 500);
}

TEST_F(PostgresStore, ARetriedBatchWritesNoTuple) {
  declare(samples());
  const std::vector<StoredRow> batch = many_samples(300, {{"count", 1}});
  const auto newest_writer = [&] {
    return database.run("SELECT max(xmin::text::bigint) FROM wide_rows_1_0")[0].integer(0);
  };
  write(batch);
  const std::int64_t first_writer = newest_writer();
  write(batch);
  EXPECT_EQ(newest_writer(), first_writer);
}

TEST_F(PostgresStore, AnExistingRowIsStillMergedAfterALongRunOfNewOnes) {
  declare(samples());
  write(many_samples(25'000, {{"count", 1}}));
  write({sample(noon + 1s, 0, {{"count", 2}})});
  write({sample(noon + 2s, 0, {{"count", 3}}), sample(noon + 1s, 0, {{"note", "merged"s}})});
  EXPECT_EQ(column("count", {.from = noon + 1s}), (Values{3, 2}));
  EXPECT_EQ(column("note", {.from = noon + 1s}), (Values{Null(), "merged"s}));
}

TEST_F(PostgresStore, ARowThatWouldGrowTooLargeRefusesItsWholeBatch) {
  TableDefinition definition = samples();
  definition.columns.push_back({"page", ValueType::text, true});
  declare(definition);
  const auto with_pages = [&](int first) {
    ColumnValues pages;
    for (int i = first; i < first + 20; ++i) {
      pages.emplace_back("page." + std::to_string(i), std::string(limits::cell_bytes, 'x'));
    }
    return sample(noon, 1, pages);
  };
  write({with_pages(0)});
  EXPECT_THROW(write({sample(noon, 0, {}), with_pages(20)}), RowTooLarge);
  EXPECT_EQ(column("id"), Values{1});
}

TEST_F(PostgresStore, NamesTheWidestPartition) {
  declare(samples());
  write(many_samples(50, {}));
  write({sample(noon - 24h, 1, {})});
  const Footprint footprint = store()->footprint();
  EXPECT_EQ(footprint.rows, 51);
  EXPECT_FALSE(footprint.is_estimate);
  ASSERT_EQ(footprint.widest.size(), 2);
  EXPECT_EQ(footprint.widest[0].partition, sample(noon, 0, {}).partition);
  EXPECT_EQ(footprint.widest[0].rows, 50);
}

TEST_F(PostgresStore, DeletingATableDropsItsRowsAndStopsLateWriters) {
  declare_with_ttl(24h);
  write({sample(noon, 1, {})});
  tables.remove(database, "samples");
  EXPECT_THROW(write({sample(noon, 2, {})}), StoreUnavailable);
  EXPECT_EQ(physical_tables(), 0);
  declare_with_ttl(24h);
  EXPECT_EQ(column("id"), Values{});
}

}  // namespace
}  // namespace ordercast::tables::test
