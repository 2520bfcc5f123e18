#include <csignal>

#include "domain/tables/limits.hpp"
#include "tests/end_to_end/tables/table_test.hpp"
#include "tests/support/service/raw_connection.hpp"

namespace ordercast::test {
namespace {

const Json sales_by_sku = R"({
  "columns": {"sku": "text", "order_id": "uuid", "quantity": "bigint"},
  "partition_key": ["sku"], "clustering": [{"column": "order_id"}],
  "feeds": [{"event": "order.placed", "each": "/data/lines", "columns":
    {"sku": "/item/sku", "order_id": "/subject", "quantity": "/item/quantity"}}]})"_json;

class TableFeeds : public TableTest {
 protected:
  TableFeeds() { stock("mug", 10'000); }

  Json quantities_sold() const {
    EXPECT_TRUE(readers_catch_up());
    return each_of(rows_of("sales", {{"sku", "mug"}}), "quantity");
  }
};

TEST_F(TableFeeds, ASkusMovementsShowAtOnceNewestFirst) {
  const std::string shipped = confirmed({{"mug", 3}});
  pay(shipped);
  ship(shipped);
  cancel(confirmed({{"mug", 2}}));
  const Json movements = service.read_all("/v1/stock/mug/movements?limit=2");
  EXPECT_EQ(each_of(movements, "type"), Json({"stock.released", "stock.reserved", "stock.shipped",
                                              "stock.reserved", "stock.adjusted"}));
  EXPECT_EQ(each_of(movements, "on_hand"), Json({9'997, 9'997, 9'997, 10'000, 10'000}));
  EXPECT_EQ(movements[2]["order_id"], shipped);
  EXPECT_EQ(service.read("/v1/stock/mug/movements?to=2020-01-01T00:00:00Z")["data"], Json::array());
  EXPECT_EQ(pointer_of(service.get("/v1/stock/mug/movements?from=%ff")), "/from");
  EXPECT_EQ(service.get("/v1/stock/nothing/movements").status, 404);
}

TEST_F(TableFeeds, ACustomersHistoryHasOneRowForEachOrder) {
  const Json ada{{"customer_id", "ada"}};
  const std::string paid = confirmed({{"mug", 2}}, ada);
  const std::string rejected = place({{"mug", 20'000}}, ada).body.at("order_id");
  confirmed({{"mug", 1}}, {{"customer_id", "bo"}});
  pay(paid);
  const Json history = service.read_all("/v1/customers/ada/orders");
  ASSERT_EQ(each_of(history, "order_id"), Json::array({rejected, paid}));
  EXPECT_EQ(history[0]["rejection"], "out_of_stock");
  EXPECT_EQ(history[1]["total"], 2'000);
  EXPECT_TRUE(history[1].contains("paid_at"));

  const std::string table = "order_history_by_customer";
  EXPECT_EQ(post_to(table, "rows", {{"rows", Json::array()}}).code(), "built_in_table");
  EXPECT_EQ(declare(table, sales_by_sku).code(), "built_in_table");
  EXPECT_EQ(service.send("DELETE", "/v1/tables/" + table, nullptr).code(), "built_in_table");
  EXPECT_EQ(post_to(table, "rebuilds").status, 202);
  EXPECT_EQ(Json(service.read_all("/v1/customers/ada/orders")), history);
}

TEST_F(TableFeeds, ANewFeedStartsFromNowAndABackfillAddsThePast) {
  confirmed({{"mug", 1}});
  declare("sales", sales_by_sku);
  confirmed({{"mug", 2}});
  EXPECT_EQ(quantities_sold(), Json::array({2}));
  EXPECT_EQ(post_to("sales", "backfills").status, 202);
  EXPECT_EQ(quantities_sold(), Json({1, 2}));
  const Json feed = service.read("/v1/tables/sales").at("feed");
  EXPECT_EQ(feed["backfill"],
            Json({{"done", true}, {"position", feed["position"]}, {"target", feed["position"]}}));
}

TEST_F(TableFeeds, ARebuildAppliesANewMappingButLosesNoRowUnasked) {
  Json definition = sales_by_sku;
  definition["feeds"][0]["columns"]["quantity"] = "/item/unit_price";
  declare("sales", definition);
  confirmed({{"mug", 2}});
  EXPECT_EQ(quantities_sold(), Json::array({1'000}));
  declare("sales", sales_by_sku);
  EXPECT_EQ(post_to("sales", "rebuilds").status, 202);
  EXPECT_EQ(quantities_sold(), Json::array({2}));

  post_to("sales", "rows", R"({"rows": [{"sku": "mug", "quantity": 7,
    "order_id": "00000000-0000-7000-8000-000000000000"}]})"_json);
  EXPECT_EQ(post_to("sales", "rebuilds").code(), "rebuild_would_lose_rows");
  EXPECT_EQ(quantities_sold(), Json({7, 2}));
  EXPECT_EQ(post_to("sales", "rebuilds", {{"force", true}}).status, 202);
  EXPECT_EQ(quantities_sold(), Json::array({2}));

  definition["feeds"][0]["event"] = "order.plaecd";
  EXPECT_EQ(pointer_of(declare("sales", definition)), "/feeds/0/event");
}

TEST_F(TableFeeds, OrdersGoOnWhileATableIsStuckAndItCatchesUpAfterACrash) {
  declare("sales", sales_by_sku);
  const std::int64_t id = count_of("SELECT id FROM wide_tables WHERE name = 'sales'");
  database.transaction([&] {
    database.run_script("LOCK TABLE wide_rows_" + std::to_string(id) + "_0");
    confirmed({{"mug", 1}});
    EXPECT_TRUE(eventually(
        [&] { return count_of("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0; }));
    EXPECT_EQ(order(confirmed({{"mug", 2}}))["status"], "confirmed");
    EXPECT_EQ(service.read("/v1/tables/sales")["feed"]["lag"], 6);
    service.restart(SIGKILL);
  });
  EXPECT_EQ(quantities_sold(), Json({1, 2}));
}

TEST_F(TableFeeds, ALockedTableHoldsUpNeitherOtherTablesNorAShutdown) {
  declare("sales", sales_by_sku);
  declare("sales_again", sales_by_sku);
  const std::int64_t id = count_of("SELECT id FROM wide_tables WHERE name = 'sales'");
  database.transaction([&] {
    database.run_script("LOCK TABLE wide_rows_" + std::to_string(id) + "_0");
    for (const std::size_t orders : {1, 2}) {
      confirmed({{"mug", 1}});
      EXPECT_TRUE(
          eventually([&] { return rows_of("sales_again", {{"sku", "mug"}}).size() == orders; }));
    }
    EXPECT_EQ(post_to("sales", "query", {{"key", {{"sku", "mug"}}}}).code(),
              "table_store_unavailable");
    service.process().signal(SIGTERM);
    EXPECT_EQ(service.process().wait(), 0);
  });
  service.restart(0);
  EXPECT_EQ(quantities_sold(), Json({1, 1}));
}

TEST_F(TableFeeds, BatchesThatWaitForAStuckTableLeaveRoomForALargeOrder) {
  declare("sales", sales_by_sku);
  std::string batch = R"({"rows": []})";
  batch.resize(limits::batch_body_bytes, ' ');
  const std::string request =
      request_head("POST /v1/tables/sales/rows", admin_key, batch.size()) + batch;
  std::vector<RawConnection> senders;
  database.transaction([&] {
    database.run_script("LOCK wide_tables");
    while (senders.size() < 20) senders.emplace_back(service.address.url, request);
    // Until then, some that will be refused are still being read, and hold room too.
    constexpr std::int64_t waiting = limits::held_table_request_bytes / limits::batch_body_bytes;
    EXPECT_TRUE(eventually([&] {
      return std::ranges::count_if(senders, [](const RawConnection& sender) {
               return sender.has_response() && sender.status() == 503;
             }) >= std::ssize(senders) - waiting;
    }));
    const Json padding{{"text", std::string(10'000, 'x')}};
    EXPECT_EQ(place({{"mug", 1}}, {{"metadata", padding}, {"shipping_address", padding}}).status,
              201);
  });
  for (const RawConnection& sender : senders) sender.status();
  EXPECT_EQ(RawConnection(service.address.url, request).status(), 201);
}

TEST_F(TableFeeds, TwoProcessesOnOneDatabaseCountEachFactOnce) {
  const RunningService standby(serve_arguments);
  declare("sales", sales_by_sku);
  for (int round = 0; round < 5; ++round) {
    place_together(std::vector<Basket>(20, {{"mug", 3}}));
    EXPECT_EQ(
        standby.post("/v1/tables/sales/" + std::string(round % 2 == 0 ? "backfills" : "rebuilds"))
            .status,
        202);
  }
  ASSERT_TRUE(readers_catch_up());
  const Json totals = standby.post("/v1/tables/sales/totals", {{"key", {{"sku", "mug"}}}}).body;
  EXPECT_EQ(totals["data"].at(0)["columns"]["quantity"],
            Json({{"count", 100}, {"sum", 300}, {"min", 3}, {"max", 3}}));
}

TEST_F(TableTest, ARecordThatFitsOnlySomeTablesIsWrittenToNone) {
  Json definition = R"({"columns": {"id": "text", "code": "text"}, "partition_key": ["id"],
    "feeds": [{"record": "alarm", "columns": {"id": "/id", "code": "/data/code"}}]})"_json;
  declare("by_id", definition);
  definition["partition_key"] = {"code"};
  declare("with_code", definition);
  Json body = R"({"records": [{"id": "a1", "time": "2027-01-01T00:00:00Z", "data": {"code": "x"}},
                              {"id": "a2", "time": "2027-01-01T00:00:00Z", "data": {}}]})"_json;
  EXPECT_EQ(pointer_of(service.post("/v1/records/alarm", body)), "/records/1/data/code");
  EXPECT_EQ(rows_of("by_id", {{"id", "a1"}}), Json::array());
  EXPECT_EQ(service.post("/v1/records/alram", body).status, 404);
  body["records"][1].erase("time");
  EXPECT_EQ(pointer_of(service.post("/v1/records/alarm", body)), "/records/1/time");
}

}  // namespace
}  // namespace ordercast::test
