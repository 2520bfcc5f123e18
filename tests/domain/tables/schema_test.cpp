#include "domain/tables/row_builder.hpp"
#include "tests/domain/tables/example_tables.hpp"

namespace ordercast::tables::test {
namespace {

using Edit = std::function<void(TableDefinition&)>;

Schema edited(const Edit& edit) {
  TableDefinition definition = samples();
  edit(definition);
  return Schema(definition);
}

TEST(TableSchema, NamesThePartOfADefinitionThatIsWrong) {
  const std::vector<std::pair<std::string, Edit>> mistakes{
      {"/name", [](auto& table) { table.name = "a; DROP TABLE orders"; }},
      {"/columns/_note", [](auto& table) { table.columns[4].name = "_note"; }},
      {"/partition_key", [](auto& table) { table.partition_key.clear(); }},
      {"/partition_key/0", [](auto& table) { table.partition_key = {"nothing"}; }},
      {"/partition_key/1", [](auto& table) { table.partition_key.push_back("metric"); }},
      {"/clustering/1", [](auto& table) { table.clustering[1].column = "device"; }},
      {"/bucket/column", [](auto& table) { std::swap(table.clustering[0], table.clustering[1]); }},
      {"/shards", [](auto& table) { table.shards = 0; }},
      {"/ttl_seconds", [](auto& table) { table.ttl = -1s; }},
      {"/feeds/0/columns/at",
       [](auto& table) { table.feeds = {{.type = "a.b", .columns = {{"device", "/id"}}}}; }}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { edited(mistake.second); }, is_refused_at(mistake.first));
  }
}

TEST(TableSchema, NewColumnsGoAfterTheOldOnes) {
  const Schema evolved = evolve(Schema(samples()), edited([](auto& table) {
                                  table.columns.insert(table.columns.begin(), Column{"added"});
                                  table.ttl = 1h;
                                }));
  EXPECT_EQ(evolved.column_named("device"), 0);
  EXPECT_EQ(evolved.column_named("added"), samples().columns.size());
  EXPECT_EQ(evolved.definition().ttl, 1h);
}

TEST(TableSchema, AChangeOfKeyIsRefusedWithTheWayToDoIt) {
  const std::vector<Edit> changes{
      [](auto& table) { table.partition_key.push_back("note"); },
      [](auto& table) { table.clustering[1].order = Order::descending; },
      [](auto& table) { table.bucket->width = BucketWidth::hour; },
      [](auto& table) { table.shards = 2; },
      [](auto& table) { table.columns.pop_back(); },
      [](auto& table) { table.columns[3].type = ValueType::real; }};
  for (const Edit& change : changes) {
    EXPECT_THAT([&] { evolve(Schema(samples()), edited(change)); },
                testing::ThrowsMessage<IncompatibleChange>(testing::HasSubstr("backfill")));
  }
}

TEST(TableRows, ARefusalNamesTheColumn) {
  const Schema schema(samples());
  const auto writing = [&](const std::string& column, const Value& value) {
    return [=, &schema] {
      upsert_of(schema, {noon}, {{"device", "d"s}, {"at", noon}, {"id", 1}, {column, value}});
    };
  };
  EXPECT_THAT(writing("count", "many"s), is_refused_at("/count", "bigint"));
  EXPECT_THAT(writing("colour", "red"s), is_refused_at("/colour", "not a column"));
  EXPECT_THAT(writing("metric.a/b", true), is_refused_at("/metric/a~1b", "double"));
  EXPECT_THAT(writing("note", std::string(limits::cell_bytes + 1, 'x')), is_refused_at("/note"));
  EXPECT_THAT(writing("note", "a\0b"s), is_refused_at("/note", "NUL"));
  EXPECT_THAT(writing("device", ""s), is_refused_at("/device", "empty"));
  EXPECT_THAT(writing("device", std::string(limits::row_key_bytes, 'x')), is_refused_at("/device"));
  const auto without_time = [&] { upsert_of(schema, {noon}, {{"device", "d"s}, {"id", 1}}); };
  EXPECT_THAT(without_time, is_refused_at("/at", "required"));
}

TEST(TableRows, ALifeIsCountedFromTheWriteTimeAndOnCassandraEndsBy2038) {
  const Schema schema = edited([](auto& table) { table.ttl = 1h; });
  EXPECT_EQ(stamp_for(schema, noon, noon + 30min).expires, noon + 1h);
  EXPECT_EQ(stamp_for(schema, noon, noon, 0s).expires, never);
  EXPECT_EQ(stamp_for(schema, limits::latest_expiry, noon).expires, limits::latest_expiry + 1h);
  const Schema on_cassandra = edited([](auto& table) { table.store = StoreKind::cassandra; });
  EXPECT_THROW(stamp_for(on_cassandra, limits::latest_expiry, noon, 1h), InvalidValue);
}

}  // namespace
}  // namespace ordercast::tables::test
