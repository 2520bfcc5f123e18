#include <random>

#include <fmt/core.h>

#include "persistence/tables/cassandra/session.hpp"
#include "persistence/tables/move/table_move.hpp"
#include "tests/cassandra/cassandra_test.hpp"

namespace ordercast::tables::test {
namespace {

// Every type, in keys of every order, with few enough values that writes collide and tie.
class RandomTable {
 public:
  explicit RandomTable(unsigned seed) : random_(seed) {
    using enum ValueType;
    definition = {.columns = {{"Key", text},
                              {"at", timestamp},
                              {"order", uuid},
                              {"ratio", real},
                              {"flag", boolean},
                              {"label", text},
                              {"count", bigint},
                              {"photo", blob},
                              {"extra", json},
                              {"tags", text, true}},
                  .partition_key = {"Key"},
                  .bucket = Bucketing{"at", BucketWidth::day},
                  .shards = 1 + static_cast<int>(seed % 2),
                  .ttl = seed % 3 == 0 ? 0h : 2h,
                  .versions = seed % 4 == 1 ? 2 : 1,
                  .conditional = seed % 4 == 2};
    std::vector<std::string> others{"order", "ratio", "flag", "label"};
    std::ranges::rotate(others, others.begin() + seed % 4);
    for (const std::string& column : {"at"s, others[0], others[1]}) {
      definition.clustering.push_back({column, static_cast<Order>(below(2))});
    }
  }

  std::size_t below(std::size_t end) { return random_() % end; }

  StoredRow change(const Schema& schema, Time now) {
    ColumnValues values = key_of_length(3);
    const std::optional<std::chrono::seconds> ttl =
        below(6) == 0 ? std::optional(below(2) * 3h) : std::nullopt;
    const Stamp stamp = stamp_for(schema, now - below(2) * 1s, now, ttl);
    if (below(10) == 0) return delete_of(schema, stamp, values);
    for (const std::string& cell : {"count"s, "photo"s, "extra"s, "tags.a"s, "tags.é"s}) {
      if (below(2) == 0) values.emplace_back(cell, below(6) == 0 ? Value() : value_of(cell));
    }
    if (below(20) == 0) values.emplace_back("tags", Null());
    return upsert_of(schema, stamp, values);
  }

  Condition condition(const Schema& schema) {
    return below(2) == 0 ? Condition::absent()
                         : Condition::matching(schema, {{"count", value_of("count")}});
  }

  Query query() {
    const std::size_t given = below(3);
    const std::string& open = definition.clustering[given].column;
    return {.key = key_of_length(given),
            .from = below(3) == 0 ? value_of(open) : Value(),
            .to = below(3) == 0 ? value_of(open) : Value(),
            .reverse = below(2) == 0,
            .versions = 2,
            .limit = 1 + below(12)};
  }

  TableDefinition definition;

 private:
  ColumnValues key_of_length(std::size_t clustering) {
    ColumnValues key{{"Key", "it's"s}};
    for (std::size_t i = 0; i < clustering; ++i) {
      const std::string& column = definition.clustering[i].column;
      key.emplace_back(column, value_of(column));
    }
    return key;
  }

  Value value_of(const std::string& name) {
    static const std::map<std::string, Values> choices{
        {"at", {noon, noon - 1ms, Time() - 30h}},
        {"order",
         {"ffffffff-0000-1000-8000-000000000000"s, "00000000-0001-1000-8000-000000000000"s,
          "00000000-0000-7000-8000-000000000000"s, "80000000-0000-7000-8000-000000000000"s,
          "ff000000-0000-4000-8000-000000000000"s}},
        {"ratio", {-1.5, -0.0, 0.0, 2.0}},
        {"flag", {false, true}},
        {"count", {-1, 0}},
        {"photo", {""s, "\0\xff"s}},
        {"extra", {"[1]"s, "{}"s}}};
    static const Values texts{""s, "a"s, "ab"s, "é"s};
    const Values& values = choices.contains(name) ? choices.at(name) : texts;
    return values[below(values.size())];
  }

  std::mt19937 random_;
};

struct Interrupted {};

class BothStores : public TablesFixture {
 protected:
  BothStores() { now = system_time(); }

  void declare_in(StoreKind store, TableDefinition definition, const std::string& name) {
    definition.name = name;
    definition.store = store;
    declare(definition);
  }

  // Keys, values, write times and expiries of every page.
  auto contents(const std::string& name, const Query& query) {
    table = table_named(database, name);
    std::vector<std::tuple<Values, std::size_t, std::string, Value, Time, Time>> cells;
    for (const FoundRow& row : all_pages(query)) {
      cells.push_back({row.key, {}, {}, {}, {}, {}});
      for (const Field& field : row.fields) {
        cells.emplace_back(row.key, field.column, field.qualifier, field.value, field.written,
                           field.expires);
      }
    }
    return cells;
  }

  // Makes the same few writes to both tables, and returns how many cells a query then compared.
  std::size_t step(RandomTable& random, const Table& first, const Table& second) {
    now += random.below(2) * 1s;
    std::vector<StoredRow> batch(6);
    for (StoredRow& row : batch) row = random.change(first.schema, now);
    if (first.definition().conditional) {
      for (const StoredRow& row : batch) {
        const Condition condition = random.condition(first.schema);
        const ConditionalOutcome expected = tables.write_if(database, first, {row}, condition);
        const ConditionalOutcome outcome = tables.write_if(database, second, {row}, condition);
        EXPECT_EQ(outcome.applied, expected.applied);
        EXPECT_EQ(outcome.current.size(), expected.current.size());
      }
    } else {
      tables.write(database, first, batch);
      tables.write(database, second, batch);
    }
    const Query query = random.query();
    const auto expected = contents(first.name(), query);
    EXPECT_EQ(contents(second.name(), query), expected);
    return expected.size();
  }

  void move(const std::string& name, const std::function<void(const MoveProgress&)>& report) {
    move_to_cassandra(mover, cassandra_under_test(), name, report, [this] { return now; });
  }

  // Ends the move at its first report of that phase.
  void move_until(const std::string& name, MoveProgress::Phase phase) {
    const auto stop = [&](const MoveProgress& progress) {
      if (progress.phase == phase) throw Interrupted();
    };
    EXPECT_THROW(move(name, stop), Interrupted);
  }

  void fill_samples(int count) {
    declare(samples());
    std::vector<StoredRow> batch;
    batch.reserve(count);
    for (int id = 0; id < count; ++id) batch.push_back(sample(noon, id, {{"count", id}}));
    write(batch);
  }

  // As another program might.
  void overwrite_sample(int id, Time written) {
    CqlSession(cassandra_under_test())
        .define(fmt::format(
            R"(UPDATE {} USING TIMESTAMP {} SET count = -1 WHERE device = 'd' AND at = {} AND id = {}
               AND "_bucket" = '2027-03-10+0000')",
            table_named(database, "samples").cassandra_table, written.time_since_epoch().count(),
            noon.time_since_epoch() / 1ms, id));
  }

  Database mover{url};
};

TEST_F(BothStores, SeededRandomOperationsReadTheSame) {
  std::size_t cells_compared = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    RandomTable random(seed);
    declare_in(StoreKind::postgresql, random.definition, "near" + std::to_string(seed));
    const Table near = *table;
    declare_in(StoreKind::cassandra, random.definition, "Far" + std::to_string(seed));
    const Table far = *table;
    for (int i = 0; i < 40 && !HasFailure(); ++i) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(i));
      cells_compared += step(random, near, far);
    }
  }
  EXPECT_GT(cells_compared, 3'000);
}

TEST_F(BothStores, ATableThatIsWrittenAllThroughItsMoveReadsAsOneThatStayed) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomTable random(seed);
    declare_in(StoreKind::postgresql, random.definition, "stays" + std::to_string(seed));
    const Table stays = *table;
    declare_in(StoreKind::postgresql, random.definition, "moves" + std::to_string(seed));
    // Writes go on using this, as one does that looked the table up just before it moved.
    const Table moves = *table;
    for (int i = 0; i < 15; ++i) step(random, stays, moves);
    move(moves.name(), [&](const MoveProgress&) { step(random, stays, moves); });
    for (int i = 0; i < 5; ++i) step(random, stays, moves);

    const Query all{.key = {{"Key", "it's"s}}, .versions = 2};
    EXPECT_THAT(contents(stays.name(), all), testing::SizeIs(testing::Gt(20)));
    EXPECT_EQ(contents(stays.name(), all), contents(moves.name(), all));
    EXPECT_EQ(table_named(database, moves.name()).definition().store, StoreKind::cassandra);
    EXPECT_EQ(tables.query(database, moves, all).rows.size(),
              tables.query(database, stays, all).rows.size());
    EXPECT_THAT(database.run("SELECT FROM wide_segments WHERE table_id = $1", moves.id),
                testing::IsEmpty());
  }
}

TEST_F(BothStores, AnInterruptedMoveGoesOnWhereItEndedAndTakesANewColumnAlong) {
  fill_samples(2'500);
  move_until("samples", MoveProgress::Phase::copying);
  TableDefinition wider = samples();
  wider.columns.push_back({"photo", ValueType::blob});
  declare(wider);
  write({sample(noon, 0, {{"photo", "p"s}}), deletion(noon, 1, now + 1s)});

  std::vector<std::int64_t> copied;
  move("samples", [&](const MoveProgress& progress) {
    if (progress.phase == MoveProgress::Phase::copying) copied.push_back(progress.rows);
  });
  EXPECT_THAT(copied, testing::ElementsAre(2'000, 2'500));
  table = table_named(database, "samples");
  write({sample(noon, 1, {{"count", 1}})});
  EXPECT_EQ(all_pages({.limit = 1'000}).size(), 2'499);
  EXPECT_EQ(page().rows.at(0).value(schema(), "photo"), Value("p"s));
}

TEST_F(BothStores, ACopyThatDiffersStopsTheMoveWhichCanThenBeCancelled) {
  fill_samples(1'500);
  move_until("samples", MoveProgress::Phase::verifying);
  overwrite_sample(1'499, now + 1s);
  EXPECT_THAT([&] { move("samples", [](const MoveProgress&) {}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(R"("id":1499)")));
  EXPECT_TRUE(table_named(database, "samples").is_moving());

  cancel_move(mover, cassandra_under_test(), "samples");
  table = table_named(database, "samples");
  write({sample(noon, 1'500, {})});
  EXPECT_EQ(table->cassandra_table, "");
  EXPECT_EQ(all_pages({.limit = 1'000}).size(), 1'501);
  EXPECT_THAT(database.run("SELECT FROM wide_move_changes"), testing::IsEmpty());
}

}  // namespace
}  // namespace ordercast::tables::test
