#include "tests/end_to_end/tables/table_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

const Json readings = R"({
  "columns": {"device": "text", "at": "timestamp", "count": "bigint", "level": "double",
              "ok": "boolean", "scan": "uuid", "raw": "blob", "extra": "json", "note": "text",
              "metric": "map<double>"},
  "partition_key": ["device"], "bucket": {"column": "at", "width": "day"},
  "clustering": [{"column": "at", "order": "desc"}], "shards": 2, "versions": 2})"_json;

Json with(Json object, const Json& more) {
  object.update(more);
  return object;
}

Json reading(int day, const Json& cells = Json::object()) {
  return with({{"device", "d"}, {"at", "2027-01-0" + std::to_string(day) + "T00:00:00.000000Z"}},
              cells);
}

class TableRows : public TableTest {
 protected:
  TableRows() { EXPECT_EQ(declare("readings", readings).status, 201); }

  Response write(const std::vector<Json>& rows, const Json& more = Json::object()) const {
    return post_to("readings", "rows", with({{"rows", rows}}, more));
  }
  Response ask(const Json& more, const std::string& route = "query") const {
    return post_to("readings", route, with({{"key", {{"device", "d"}}}}, more));
  }
  Json stored() const { return rows_of("readings", {{"device", "d"}}); }
};

TEST_F(TableRows, EveryTypeAndAnyTextComesBackAsItWasWritten) {
  const Json row = reading(1, R"({
    "count": -9223372036854775808, "level": 0.30000000000000004, "ok": false,
    "scan": "0198c1de-7000-7000-8000-000000000001", "raw": "AP8n", "extra": {"a": [1, null]},
    "note": "'); DROP TABLE orders; -- \\ \" $1 é",
    "metric": {"'; --": 1e300, "a.b/c": -5.0}})"_json);
  EXPECT_EQ(write({row}).status, 201);
  EXPECT_EQ(stored(), Json::array({row}));
}

TEST_F(TableRows, ABadRowRefusesTheWholeBatchAndIsNamed) {
  const std::vector<std::pair<Json, std::string>> mistakes{
      {{{"count", 1.5}}, "count"},
      {{{"count", UINT64_MAX}}, "count"},
      {{{"level", "warm"}}, "level"},
      {{{"at", nullptr}}, "at"},
      {{{"at", "yesterday"}}, "at"},
      {{{"colour", "red"}}, "colour"},
      {{{"metric", {{"rpm", true}}}}, "metric/rpm"},
      {{{"note", std::string(70'000, 'x')}}, "note"},
      {{{"note", std::string(1, '\0')}}, "note"}};
  for (const auto& [cells, column] : mistakes) {
    EXPECT_EQ(pointer_of(write({reading(1), reading(2, cells)})), "/rows/1/" + column);
  }
  EXPECT_EQ(pointer_of(write({reading(1)}, {{"ttl", 5}})), "/ttl");
  EXPECT_EQ(pointer_of(write({reading(1)}, {{"if", "absent"}})), "/if");
  EXPECT_EQ(pointer_of(write({}, {{"deletes", {reading(1, {{"ok", true}})}}})), "/deletes/0/ok");
  EXPECT_EQ(service.start("POST", "/v1/tables/readings/rows", R"({"rows": [)").get().status, 400);
  EXPECT_EQ(stored(), Json::array());
}

TEST_F(TableRows, AQueryTakesARangeADirectionColumnsAndACursor) {
  const Json cells{{"count", 1}, {"metric", {{"a", 1}, {"b", 2}}}};
  write({reading(1, cells), reading(2, cells), reading(3, cells), reading(4, cells)});
  Json query{{"from", "2027-01-02T01:00:00+01:00"},
             {"to", reading(4)["at"]},
             {"reverse", true},
             {"columns", {"metric.b"}},
             {"limit", 1}};
  const Json first = ask(query).body;
  EXPECT_EQ(first["data"], Json::array({reading(2, {{"metric", {{"b", 2}}}})}));
  const Json second = ask(with(query, {{"cursor", first["next_cursor"]}})).body;
  EXPECT_EQ(each_of(second["data"], "at"), Json::array({reading(3)["at"]}));
  EXPECT_EQ(second["next_cursor"], nullptr);

  EXPECT_EQ(pointer_of(post_to("readings", "query", {{"from", 1}})), "/key/device");
  EXPECT_EQ(pointer_of(ask({{"consistency", "MOST"}})), "/consistency");
  EXPECT_EQ(post_to("nothing", "query").status, 404);
}

TEST_F(TableRows, ARetryUnderItsKeyDoesNotUndoALaterWrite) {
  const auto send_first = [&] {
    return service.post("/v1/tables/readings/rows", {{"rows", {reading(1, {{"count", 1}})}}},
                        idempotency_key("batch-1"));
  };
  const Json answer = send_first().body;
  write({reading(1, {{"count", 2}})});
  EXPECT_EQ(send_first().body, answer);
  const Json versions = ask({{"versions", 5}}).body["data"].at(0).at("_versions").at("count");
  EXPECT_EQ(each_of(versions, "value"), Json({2, 1}));
  EXPECT_EQ(versions[1]["write_time"], answer["write_time"]);
}

TEST_F(TableRows, DeletesAndExpiredRowsAreHidden) {
  write({reading(1), reading(2)});
  write({reading(3)}, {{"write_time", "2020-01-01T00:00:00Z"}, {"ttl_seconds", 60}});
  EXPECT_EQ(post_to("readings", "rows", {{"deletes", {reading(1)}}}).status, 201);
  write({reading(1)}, {{"write_time", "2020-01-01T00:00:00Z"}});
  EXPECT_EQ(stored(), Json::array({reading(2)}));
}

TEST_F(TableRows, ASumStaysExactPast64Bits) {
  write({reading(1, {{"count", INT64_MAX}}),
         reading(1, {{"at", "2027-01-01T01:00:00Z"}, {"count", 2}})});
  const Json expected{{"count", 2}, {"sum", "9223372036854775809"}, {"min", 2}, {"max", INT64_MAX}};
  EXPECT_EQ(ask(Json::object(), "totals").body["data"].at(0).at("columns").at("count"), expected);
  EXPECT_EQ(pointer_of(ask({{"columns", {"note"}}}, "totals")), "/columns/0");
}

TEST_F(TableRows, ATableGainsColumnsButKeepsItsKey) {
  write({reading(1, {{"count", 1}})});
  Json definition = service.read("/v1/tables/readings").at("definition");
  definition["columns"]["added"] = "map<text>";
  EXPECT_EQ(declare("readings", definition).status, 200);
  write({reading(1, {{"added", {{"a", "b"}}}})});
  EXPECT_EQ(stored(), Json::array({reading(1, {{"count", 1}, {"added", {{"a", "b"}}}})}));

  const Response refused = declare("readings", with(definition, {{"partition_key", {"note"}}}));
  EXPECT_EQ(refused.code(), "incompatible_table_change");
  EXPECT_THAT(refused.body["detail"], HasSubstr("backfill"));
  EXPECT_EQ(pointer_of(declare("a%27b", definition)), "/name");
  EXPECT_EQ(pointer_of(declare("far", with(definition, {{"store", "cassandra"}}))), "/store");

  EXPECT_EQ(service.send("DELETE", "/v1/tables/readings", nullptr).status, 200);
  EXPECT_THAT(each_of(service.read_all("/v1/tables?limit=1"), "name"),
              testing::AllOf(testing::Contains("stock_movements_by_sku"),
                             testing::Not(testing::Contains(testing::AnyOf("readings", "far")))));
}

TEST_F(TableRows, StatisticsNameTheHottestAndTheWidestPartition) {
  for (int i = 0; i < 5; ++i) write({reading(1, {{"device", "hot"}})});
  write({reading(2, {{"device", "wide"}, {"note", std::string(500, 'x')}})});
  const Json statistics = service.read("/v1/tables/readings/statistics");
  EXPECT_EQ(statistics["rows"], 2);
  EXPECT_EQ(statistics["hottest"].at(0)["key"]["device"], "hot");
  EXPECT_EQ(statistics["hottest"].at(0)["writes"], 5);
  EXPECT_EQ(statistics["widest"].at(0)["key"]["device"], "wide");
  EXPECT_EQ(statistics["widest"].at(0)["bucket"], reading(2)["at"]);
}

TEST_F(TableTest, AConditionalTableTakesOnlyCompareAndSet) {
  declare("locks", R"({"columns": {"name": "text", "version": "int"}, "partition_key": ["name"],
                       "conditional": true})"_json);
  const auto set = [&](int version, const Json& condition) {
    return post_to("locks", "rows",
                   {{"rows", {{{"name", "a"}, {"version", version}}}}, {"if", condition}});
  };
  EXPECT_EQ(pointer_of(set(17, nullptr)), "/if");
  EXPECT_EQ(set(17, "absent").status, 201);
  EXPECT_EQ(set(17, "absent").code(), "condition_failed");
  EXPECT_EQ(set(18, {{"version", 17}}).status, 201);
  EXPECT_EQ(each_of(set(19, {{"version", 17}}).body["current"], "version"), Json::array({18}));
  const Json two_partitions = R"({"rows": [{"name": "b"}, {"name": "c"}], "if": "absent"})"_json;
  EXPECT_EQ(pointer_of(post_to("locks", "rows", two_partitions)), "/if");
}

TEST_F(TableTest, TheServiceGivesBackTheSpaceOfExpiredRowsByItself) {
  declare("brief", with(readings, {{"ttl_seconds", 1}, {"grace_seconds", 0}}));
  ASSERT_EQ(post_to("brief", "rows", {{"rows", {reading(1)}}}).status, 201);
  EXPECT_TRUE(
      eventually([&] { return service.read("/v1/tables/brief/statistics")["disk_bytes"] == 0; }));
}

}  // namespace
}  // namespace ordercast::test
