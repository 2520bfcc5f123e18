#include "persistence/tables/feeding.hpp"

#include "tests/persistence/tables/tables_fixture.hpp"

namespace ordercast::tables::test {
namespace {

class TableFeeds : public TablesFixture {
 protected:
  // Every event goes to the one row of device "d" that its data names.
  void declare_fed(std::vector<FedColumn> columns, std::optional<std::string> each = {}) {
    TableDefinition definition = samples();
    definition.columns.push_back({"page", ValueType::text, true});
    columns.push_back({.column = "device", .constant = R"("d")"});
    columns.push_back({"at", "/time"});
    definition.feeds = {{FactSource::event, "order.*", std::move(columns), std::move(each)}};
    declare(definition);
  }

  void happen(std::string_view type, std::string_view payload) {
    const Position position = std::ssize(events) + 1;
    events.push_back(keep_event({.position = position,
                                 .type = type,
                                 .aggregate_version = position,
                                 .time = noon,
                                 .payload = payload}));
  }
  void feed_all() { feed_events(tables, database, {*table, 0}, events); }
  FeedProgress progress() {
    return feed_progress(database, table_named(database, "samples")).value();
  }

  SharedEvents events;
};

TEST_F(TableFeeds, OfEventsInOneMicrosecondTheLaterWins) {
  declare_fed({{"id", "/data/id"}, {"note", "/type"}, {"count", "/data/sizes/1"}});
  happen("order.placed", R"({"id": 1, "sizes": [3, 4]})");
  happen("order.confirmed", R"({"id": 1})");
  happen("stock.reserved", R"({"id": 2})");
  feed_all();
  EXPECT_EQ(column("note"), Values{"order.confirmed"s});
  EXPECT_EQ(column("count"), Values{4});
  EXPECT_EQ(progress().position, 3);
}

TEST_F(TableFeeds, AnEventThatDoesNotFitIsSkippedWholeAndCountedOnce) {
  declare_fed({{"id", "/index"}, {"count", "/item/quantity"}}, "/data/lines");
  happen("order.placed", R"({"lines": [{"quantity": 9}, {"quantity": 9}, {"quantity": "many"}]})");
  happen("order.placed", R"({"lines": [{"quantity": 5}]})");
  feed_all();
  feed_all();
  EXPECT_EQ(column("count"), Values{5});
  EXPECT_EQ(progress().skips.events, 1);
  EXPECT_THAT(progress().skips.last.value(),
              testing::AllOf(testing::HasSubstr("position 1: /data/lines/2/quantity"),
                             testing::HasSubstr("column count")));
}

TEST_F(TableFeeds, ARowThatIsFullDoesNotStopTheFeed) {
  declare_fed({{"id", "/data/id"}, {"page", "/data/page"}});
  const std::string page(limits::cell_bytes, 'x');
  for (int i = 0; i < 40; ++i) {
    happen("order.placed",
           R"({"id": 1, "page": {")" + std::to_string(i) + R"(": ")" + page + R"("}})");
  }
  happen("order.placed", R"({"id": 2})");
  feed_all();
  EXPECT_EQ(column("id"), Values{2});
  EXPECT_EQ(progress().position, 41);
  EXPECT_EQ(progress().skips.events, 40);
}

TEST_F(TableFeeds, ABatchFromBeforeABackfillOrRebuildDoesNotMoveTheCursor) {
  declare_fed({{"id", "/sequence"}});
  happen("order.placed", "{}");
  tables.backfill(database, "samples");
  feed_all();
  EXPECT_EQ(progress().position, 0);

  table = table_named(database, "samples");
  tables.rebuild(database, "samples", /*force=*/false);
  advance_feed(database, {*table, 0}, 1, {});
  EXPECT_EQ(progress().position, 0);
}

TEST_F(TableFeeds, APointerOrConstantThatCouldNeverWorkIsRefusedWithTheDefinition) {
  for (const FedColumn& mistake : std::vector<FedColumn>{{"id", "id"},
                                                         {"id", "/date/id"},
                                                         {"id", "/item"},
                                                         {"id", "/time/hour"},
                                                         {"id", "/data/~2"}}) {
    EXPECT_THAT([&] { declare_fed({mistake}); }, is_refused_at("/feeds/0/columns/id"));
  }
  const auto with_a_word = [&] { declare_fed({{.column = "id", .constant = R"("one")"}}); };
  EXPECT_THAT(with_a_word, is_refused_at("/feeds/0/columns/id", "bigint"));
}

}  // namespace
}  // namespace ordercast::tables::test
