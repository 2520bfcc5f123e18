#include "persistence/tables/cassandra/session.hpp"
#include "persistence/tables/cassandra/wire.hpp"
#include "tests/cassandra/cassandra_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

// The rows of a SELECT JSON, as any driver gets them.
Json select_json(const std::string& cql) {
  const std::string answer = tables::CqlSession(cassandra_under_test()).ask(cql, {});
  Json rows = Json::array();
  for (tables::WireReader values(answer); !values.is_done();) {
    rows.push_back(Json::parse(values.value().value()));
  }
  return rows;
}

TEST_F(CassandraTest, OtherDriversReadPlainColumnsWithTheirWriteTimesAndTtls) {
  const std::string name = declare("plain", readings).body.at("cassandra_table");
  const Json row = changed(reading("d'1", 3), {{"tags", {{"line", "a"}}}});
  const Response written = post_to("plain", "rows", {{"rows", {row}}, {"ttl_seconds", 3600}});
  const Json found = select_json(
      "SELECT JSON device, number, value, tags, WRITETIME(value) AS written, "
      "TTL(value) AS life FROM " +
      name + " WHERE device = 'd''1'");
  ASSERT_EQ(found.size(), 1);
  const Time write_time = parse_time(written.body.at("write_time").get<std::string>());
  EXPECT_EQ(found[0], changed(row, {{"written", write_time.time_since_epoch().count()},
                                    {"life", found[0]["life"]}}));
  EXPECT_NEAR(found[0]["life"].get<int>(), 3600, 600);
}

TEST_F(CassandraTest, AConditionalTablesColumnsFollowItsWrites) {
  const std::string name =
      declare("state", changed(readings, {{"conditional", true}})).body.at("cassandra_table");
  const Json first = changed(reading("d", 2), {{"tags", {{"a", "1"}, {"b", "2"}}}});
  EXPECT_EQ(post_to("state", "rows", {{"rows", {first}}, {"if", "absent"}}).status, 201);
  EXPECT_EQ(post_to("state", "rows", {{"rows", {first}}, {"if", "absent"}}).body["current"],
            Json::array({first}));
  const Json second = changed(first, {{"value", nullptr}, {"tags", {{"a", nullptr}, {"c", "3"}}}});
  EXPECT_EQ(post_to("state", "rows", {{"rows", {second}}, {"if", {{"value", 1}}}}).status, 201);
  EXPECT_EQ(select_json("SELECT JSON value, tags FROM " + name),
            R"([{"value": null, "tags": {"b": "2", "c": "3"}}])"_json);
}

TEST_F(CassandraTest, EveryLevelServesATableWithoutClusteringColumns) {
  declare("flat", changed(readings, {{"clustering", Json::array()}, {"ttl_seconds", 600}}));
  int number = 0;
  for (const char* level : {"ONE", "LOCAL_ONE", "QUORUM", "LOCAL_QUORUM", "ALL"}) {
    const Json row = reading("d", ++number);
    EXPECT_EQ(post_to("flat", "rows", {{"rows", {row}}, {"consistency", level}}).status, 201);
    const Json query{{"key", {{"device", "d"}}}, {"consistency", "ALL"}, {"reverse", true}};
    EXPECT_EQ(post_to("flat", "query", query).body["data"], Json::array({row}));
  }
}

TEST_F(CassandraTest, ADeletedTableIsDroppedAndItsRowsNeverShowInANewOne) {
  const std::string name = declare("gone", readings).body.at("cassandra_table");
  post_to("gone", "rows", {{"rows", {reading("d", 1), reading("d", 2), reading("e", 1)}}});
  const Json statistics = service.read("/v1/tables/gone/statistics");
  EXPECT_EQ(statistics["rows"], 3);
  EXPECT_EQ(each_of(statistics["widest"], "rows"), Json({2, 1}));

  const RunningService other(Arguments{"--database-url", empty_database()} + cassandra_arguments);
  EXPECT_NE(other.send("PUT", "/v1/tables/gone", readings).body.at("cassandra_table"), name);

  EXPECT_EQ(service.send("DELETE", "/v1/tables/gone", Json::object()).status, 200);
  EXPECT_EQ(declare("gone", readings).body.at("cassandra_table"), name);
  EXPECT_EQ(rows_of("gone", {{"device", "d"}}), Json::array());
}

TEST_F(CassandraTest, AKeyThatNoRowCanHaveFindsNothingAndIsNoOutage) {
  declare("odd", changed(readings, {{"columns", {{"device", "text"}, {"number", "text"}}}}));
  const std::string longest(limits::cell_bytes, 'x');
  EXPECT_EQ(rows_of("odd", {{"device", ""}}), Json::array());
  EXPECT_EQ(rows_of("odd", {{"device", longest}}), Json::array());
  EXPECT_EQ(post_to("odd", "query", {{"key", {{"device", "d"}}}, {"from", longest}}).status, 422);
}

TEST_F(CassandraTest, TheWidestTableTakesARow) {
  Json definition = readings;
  Json row = reading("d", 1);
  while (definition["columns"].size() < limits::table_columns) {
    const std::string name = "c" + std::to_string(definition["columns"].size());
    definition["columns"][name] = "map<bigint>";
    row[name] = {{"q", 1}};
  }
  ASSERT_EQ(declare("widest", definition).status, 201);
  EXPECT_EQ(post_to("widest", "rows", {{"rows", {row}}}).status, 201);
  EXPECT_EQ(rows_of("widest", {{"device", "d"}}), Json::array({row}));
}

TEST_F(CassandraTest, TheLargestBatchFitsOnePartition) {
  declare("wide", readings);
  Json rows;
  for (int number = 0; number < 10'000; ++number) {
    rows.push_back(changed(reading("d", number), {{"tags", {{"a", std::string(300, 'x')}}}}));
  }
  EXPECT_EQ(post_to("wide", "rows", {{"rows", rows}}).status, 201);
  EXPECT_EQ(post_to("wide", "totals", {{"key", {{"device", "d"}}}}).body["data"][0]["count"],
            10'000);
}

TEST_F(CassandraTest, ABuiltInTableMovesAndStaysMovedThroughARestartAndARebuild) {
  const std::string table = "order_history_by_customer";
  stock("mug", 10);
  const std::string before = confirmed({{"mug", 1}});
  ASSERT_TRUE(readers_catch_up());
  const Finished moved = run_to_end(move_command(table));
  EXPECT_EQ(moved.exit_code, 0);
  EXPECT_THAT(moved.output, HasSubstr("verified 1 of 1 rows"));
  EXPECT_THAT(run_to_end(move_command(table)).output, HasSubstr("the table is in Cassandra"));

  service.restart(SIGTERM);
  const Json both{confirmed({{"mug", 1}}), before};
  EXPECT_EQ(each_of(service.read_all("/v1/customers/c1/orders"), "order_id"), both);
  EXPECT_EQ(post_to(table, "rebuilds").status, 202);
  ASSERT_TRUE(readers_catch_up());
  const std::string name = table_named(table).at("cassandra_table");
  EXPECT_EQ(each_of(select_json("SELECT JSON order_id FROM " + name), "order_id"), both);

  const RunningService without({"--database-url", database_url});
  EXPECT_THAT(without.get("/v1/customers/c1/orders").text, HasSubstr("without --cassandra"));
}

TEST_F(CassandraTest, ADefinitionWithoutAStoreStaysGoodAfterAMove) {
  Json definition = readings;
  definition.erase("store");
  declare("moved", definition);
  ASSERT_EQ(run_to_end(move_command("moved")).exit_code, 0);
  definition["ttl_seconds"] = 60;
  const Response again = declare("moved", definition);
  EXPECT_EQ(again.body["definition"]["store"], "cassandra");
  const std::string name = again.body.at("cassandra_table");
  EXPECT_EQ(select_json("SELECT JSON default_time_to_live FROM system_schema.tables WHERE "
                        "keyspace_name = 'tests' AND table_name = '" +
                        name.substr(6) + "'"),
            R"([{"default_time_to_live": 60}])"_json);
  EXPECT_EQ(declare("moved", changed(definition, {{"store", "postgresql"}})).code(),
            "incompatible_table_change");
}

TEST(CassandraPlan, PrintsCqlThatANodeTakes) {
  const std::string output =
      run_to_end(
          ordercast_command({"tables", "plan",
                             source_path("docs/examples/factory/alarms_by_line_day.json"), "--keys",
                             "10", "--rows-per-second", "1", "--replication-factor", "1",
                             "--cassandra-keyspace", "planned"}))
          .output;
  tables::CqlSession session(cassandra_under_test());
  session.define("DROP KEYSPACE IF EXISTS planned");
  for (const char* start : {"CREATE KEYSPACE", "CREATE TABLE"}) {
    const std::string rest = output.substr(output.find(start));
    EXPECT_TRUE(session.define(rest.substr(0, rest.find(';'))));
  }
  EXPECT_EQ(select_json("SELECT JSON * FROM planned.alarms_by_line_day"), Json::array());
}

}  // namespace
}  // namespace ordercast::test
