#include <thread>

#include "tests/persistence/tables/contract/store_contract.hpp"

namespace ordercast::tables::test {
namespace {

TEST_P(StoreContract, TheLastWriteWinsForEachCellWhateverTheOrderOfArrival) {
  declare(samples());
  write({sample(noon, 1, {{"count", 2}, {"metric.a", 2.0}}, noon + 2s)});
  write({sample(noon, 1, {{"count", 1}, {"note", "kept"s}, {"metric.a", 1.0}, {"metric.b", 1.0}})});
  EXPECT_EQ(column("count"), Values{2});
  EXPECT_EQ(column("note"), Values{"kept"s});
  EXPECT_EQ(column("metric.a"), Values{2.0});
  EXPECT_EQ(column("metric.b"), Values{1.0});
}

TEST_P(StoreContract, ATieGoesToADeleteThenAnExpiringCellThenTheGreaterBytes) {
  declare(samples());
  write({sample(noon, 1, {{"count", 7}}), sample(noon, 1, {{"count", -1}})});
  EXPECT_EQ(column("count"), Values{-1});
  write({sample(noon, 1, {{"count", 3}}, noon, 2h)});
  write({sample(noon, 1, {{"count", 4}}, noon, 1h)});
  EXPECT_EQ(column("count"), Values{3});
  write({sample(noon, 1, {{"count", Null()}})});
  EXPECT_EQ(column("count"), Values{Null()});
}

TEST_P(StoreContract, ADeleteHoldsAgainstALateOlderWriteThroughItsGracePeriod) {
  declare(samples());
  write({deletion(noon, 1)});
  now += 9 * 24h;
  reclaim_all();
  write({sample(noon, 1, {{"count", 1}}, noon - 1s)});
  EXPECT_EQ(column("id"), Values{});
  write({sample(noon, 1, {{"note", "new"s}})});
  EXPECT_EQ(column("note"), Values{"new"s});
  EXPECT_EQ(column("count"), Values{Null()});
}

TEST_P(StoreContract, ANullDeletesAQualifierOrAFamilyAndCreatesNoRow) {
  declare(samples());
  write({sample(noon, 1, {{"metric.a", 1.0}, {"metric.b", 1.0}})});
  write({sample(noon, 1, {{"metric.a", Null()}}, noon + 1s), sample(noon, 2, {{"note", Null()}})});
  EXPECT_EQ(column("metric.a"), Values{Null()});
  EXPECT_EQ(column("metric.b"), Values{1.0});
  write({sample(noon, 1, {{"metric", Null()}}, noon + 2s)});
  EXPECT_EQ(column("metric.b"), Values{Null()});
}

TEST_P(StoreContract, KeepsTheLastVersionsOfACellAndARetryAddsNone) {
  TableDefinition definition = samples();
  definition.versions = 3;
  declare(definition);
  for (const int second : {4, 1, 5, 5, 2, 3, 4}) {
    write({sample(noon, 1, {{"count", second}}, noon + second * 1s)});
  }
  Values versions;
  const RowPage found = page({.versions = 10});
  for (const Field& field : found.rows.at(0).fields) versions.push_back(field.value);
  EXPECT_EQ(versions, (Values{5, 4, 3}));
}

TEST_P(StoreContract, ExpiryHidesACellAtOnceAndAReplayDoesNotLengthenItsLife) {
  TableDefinition definition = samples();
  definition.ttl = 1h;
  declare(definition);
  write({sample(noon, 1, {{"count", 1}}), sample(noon, 2, {{"count", 2}})});
  write({sample(noon, 2, {{"note", "for ever"s}}, noon + 1s, 0s)});
  now = noon + 1h - 1s;
  write({sample(noon, 1, {{"count", 1}}, noon)});
  EXPECT_EQ(column("count"), (Values{1, 2}));
  now = noon + 1h;
  EXPECT_EQ(column("id"), Values{2});
  EXPECT_EQ(column("count"), Values{Null()});
}

TEST_P(StoreContract, AnAddedColumnIsUnsetInOldRows) {
  TableDefinition definition = samples();
  declare(definition);
  write({sample(noon, 1, {{"count", 1}})});
  definition.columns.insert(definition.columns.begin(), {"photo", ValueType::blob});
  declare(definition);
  const std::string photo = "\0\xff'\\"s + std::string(60'000, '\x01');
  write({sample(noon, 2, {{"photo", photo}})});
  EXPECT_EQ(column("photo"), (Values{Null(), photo}));
  EXPECT_EQ(column("count"), (Values{1, Null()}));
}

// Runs `work` on several threads at once, each with a store of its own.
void race(WideTables& tables, const std::string& url, const Table& table, int threads,
          const std::function<void(TableStore&, int)>& work) {
  std::vector<std::jthread> running;
  running.reserve(threads);
  for (int i = 0; i < threads; ++i) {
    running.emplace_back([&, i] {
      Database connection(url);
      EXPECT_NO_THROW(work(*tables.store_of(connection, table), i));
    });
  }
}

TEST_P(StoreContract, RacingBatchesLoseNoCellAndAreSeenWholeOrNotAtAll) {
  declare(samples());
  constexpr int rows = 20;
  constexpr int rounds = 15;
  race(tables, url, *table, 4, [&](TableStore& own, int writer) {
    for (int round = 0; round < rounds; ++round) {
      const std::string qualifier = "metric." + std::to_string(writer * rounds + round);
      std::vector<StoredRow> batch;
      batch.reserve(rows);
      for (int id = 0; id < rows; ++id) {
        batch.push_back(sample(noon, writer % 2 == 0 ? id : rows - 1 - id, {{qualifier, 1.0}}));
      }
      own.write(batch);
      const RowPage seen = read_rows(own, schema(), {.key = {{"device", "d"s}}}, now);
      for (const FoundRow& row : seen.rows)
        EXPECT_EQ(row.fields.size(), seen.rows[0].fields.size());
    }
  });
  EXPECT_THAT(all_pages(),
              testing::AllOf(testing::SizeIs(rows), testing::Each(testing::Field(
                                                        &FoundRow::fields, testing::SizeIs(60)))));
}

TableDefinition conditional_samples() {
  TableDefinition definition = samples();
  definition.conditional = true;
  return definition;
}

TEST_P(StoreContract, AConditionalWriteAppliesOnlyIfItsConditionHoldsForEveryRow) {
  declare(conditional_samples());
  const auto count_is = [&](int count) {
    return Condition::matching(schema(), {{"count", count}});
  };
  EXPECT_FALSE(store()->write_if({sample(noon, 1, {{"count", 9}})}, count_is(17)).applied);
  EXPECT_TRUE(store()->write_if({sample(noon, 1, {{"count", 17}})}, Condition::absent()).applied);

  const ConditionalOutcome refused =
      store()->write_if({sample(noon, 1, {}), sample(noon, 2, {})}, Condition::absent());
  EXPECT_FALSE(refused.applied);
  EXPECT_EQ(refused.current.size(), 1);
  EXPECT_EQ(column("id"), Values{1});

  now -= 1h;
  EXPECT_TRUE(store()->write_if({sample(noon, 1, {{"count", 2}})}, count_is(17)).applied);
  EXPECT_EQ(column("count"), Values{2});
  EXPECT_TRUE(store()->write_if({deletion(noon, 1)}, count_is(2)).applied);
  EXPECT_TRUE(store()->write_if({sample(noon, 1, {{"count", 1}})}, Condition::absent()).applied);
  EXPECT_EQ(column("count"), Values{1});
}

TEST_P(StoreContract, OfRacingConditionalWritesExactlyOneWinsEachStep) {
  declare(conditional_samples());
  constexpr int steps = 20;
  std::array<std::atomic<int>, steps> winners{};
  race(tables, url, *table, 4, [&](TableStore& own, int) {
    for (int step = 0; step < steps; ++step) {
      const Condition condition =
          step == 0 ? Condition::absent() : Condition::matching(schema(), {{"count", step - 1}});
      if (own.write_if({sample(noon, 1, {{"count", step}})}, condition).applied) ++winners.at(step);
    }
  });
  for (const std::atomic<int>& count : winners) EXPECT_EQ(count, 1);
}

}  // namespace
}  // namespace ordercast::tables::test
