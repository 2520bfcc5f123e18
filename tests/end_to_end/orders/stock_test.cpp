#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using Stock = ShopTest;

std::ptrdiff_t with_status(const std::vector<Response>& responses, int status) {
  return std::ranges::count(responses, status, &Response::status);
}

TEST_F(Stock, TwentyOrdersForTheLastUnitConfirmOne) {
  stock("last", 1);
  const auto responses = place_together(std::vector<Basket>(20, {{"last", 1}}));
  EXPECT_EQ(with_status(responses, 201), 1);
  EXPECT_EQ(with_status(responses, 409), 19);
  EXPECT_EQ(level("last")["reserved"], 1);
}

TEST_F(Stock, OfTwoOrdersListedInOppositeOrderOneWinsAndTheOtherHoldsNothing) {
  for (int round = 0; round < 20; ++round) {
    const std::string a = "A" + std::to_string(round);
    const std::string b = "B" + std::to_string(round);
    stock(a, 10);
    stock(b, 1);
    EXPECT_EQ(with_status(place_together({{{a, 2}, {b, 1}}, {{b, 1}, {a, 2}}}), 201), 1);
    EXPECT_EQ(level(a)["reserved"], 2);
    EXPECT_EQ(level(b)["reserved"], 1);
  }
}

TEST_F(Stock, AnUnpaidHoldExpiresAcrossARestart) {
  stock("mug", 4);
  const std::string id = confirmed({{"mug", 3}}, {{"hold_seconds", 1}});
  service.restart(SIGKILL);
  ASSERT_TRUE(eventually([&] { return order(id)["status"] == "expired"; }));
  EXPECT_TRUE(eventually([&] { return level("mug")["available"] == 4; }));
  EXPECT_EQ(pay(id).code(), "order_closed");
}

TEST_F(Stock, ADeltaAddsToWhatIsThereAndAStaleCountConflicts) {
  stock("mug", 10);
  const std::string id = confirmed({{"mug", 2}});
  pay(id);
  ship(id);
  const std::string path = "/v1/stock/mug/adjustments";
  const Response stale = service.post(path, {{"set", 15}, {"expected_on_hand", 10}});
  EXPECT_EQ(stale.status, 409);
  EXPECT_EQ(stale.code(), "on_hand_changed");
  EXPECT_EQ(service.post(path, {{"delta", 5}}).body["on_hand"], 13);
  EXPECT_EQ(service.post(path, {{"set", 15}, {"expected_on_hand", 13}}).body["on_hand"], 15);
  EXPECT_EQ(service.post(path, {{"delta", -16}}).code(), "on_hand_out_of_range");
}

TEST_F(Stock, ManyOrdersOverFewSkusNeverOversell) {
  constexpr int skus = 6;
  for (int sku = 0; sku < skus; ++sku) stock(std::to_string(sku), 25);
  std::vector<Basket> baskets;
  baskets.reserve(300);
  for (int i = 0; i < 300; ++i) {
    baskets.push_back(
        {{std::to_string(i % skus), 1 + i % 2}, {std::to_string(i * i / 7 % skus), 1}});
  }
  const auto responses = place_together(baskets);
  std::map<std::string, int> sold;
  for (std::size_t i = 0; i < baskets.size(); ++i) {
    if (responses[i].status != 201) continue;
    for (const auto& [sku, quantity] : baskets[i]) sold[sku] += quantity;
  }
  EXPECT_EQ(with_status(responses, 201) + with_status(responses, 409), 300);
  for (const auto& [sku, quantity] : sold) EXPECT_EQ(level(sku)["reserved"], quantity);
  // Nothing is ever released here, so an order that would fit now was refused wrongly.
  for (std::size_t i = 0; i < baskets.size(); ++i) {
    if (responses[i].status == 409) {
      EXPECT_EQ(place(baskets[i]).status, 409);
    }
  }
}

TEST_F(Stock, ACountBelowWhatIsHeldIsRecordedAndFlaggedAndOrdersCanStillBeCancelled) {
  stock("mug", 5);
  const std::string id = confirmed({{"mug", 4}});
  EXPECT_EQ(service.post("/v1/stock/mug/adjustments", {{"set", 1}}).body["shortfall"], 3);
  const Json flagged = service.read_all("/v1/attention").at(0);
  EXPECT_EQ(flagged["kind"], "stock_shortfall");
  EXPECT_EQ(flagged["subject_id"], "mug");
  EXPECT_EQ(cancel(id).status, 201);
  EXPECT_EQ(level("mug")["available"], 1);
  EXPECT_THAT(service.read_all("/v1/attention"), testing::IsEmpty());
}

TEST_F(Stock, OneDamagedOrderIsFlaggedAndTheOthersExpire) {
  stock("mug", 3);
  std::vector<std::string> ids(3);
  for (std::string& id : ids) id = confirmed({{"mug", 1}});
  service.process().signal(SIGSTOP);
  database.run(R"sql(
    UPDATE orders SET due_at = placed_at, state = CASE id WHEN $1 THEN '{'
      ELSE jsonb_set(state::jsonb, '{expires_at}', state::jsonb -> 'placed_at')::text END
    FROM (SELECT now()) AS moment (placed_at))sql",
               ids[1]);
  service.restart(SIGKILL);
  is_damaged = true;
  ASSERT_TRUE(eventually([&] { return level("mug")["available"] == 2; }));
  ASSERT_TRUE(eventually([&] { return service.read_all("/v1/attention").size() == 1; }));
  const Json flagged = service.read_all("/v1/attention")[0];
  EXPECT_EQ(flagged["kind"], "reaction_parked");
  EXPECT_EQ(flagged["order_id"], ids[1]);
}

TEST_F(Stock, ALineIsSplitByPriorityAndEveryLevelIsExplained) {
  const std::string path = "/v1/stock/mug";
  service.post(path + "/adjustments", {{"delta", 6}, {"location", "north"}});
  ASSERT_EQ(service.post(path + "/transfers", {{"from", "north"}, {"to", "south"}, {"quantity", 2}})
                .status,
            201);
  ASSERT_EQ(service.send("PUT", path + "/policy", {{"location_priority", {"south"}}}).status, 200);
  const std::string id = confirmed({{"mug", 3}});
  EXPECT_EQ(order(id)["allocations"], Json::parse(R"([
    {"sku": "mug", "location": "south", "quantity": 2},
    {"sku": "mug", "location": "north", "quantity": 1}])"));
  pay(id);
  EXPECT_EQ(ship(id, {{"location", "north"}}).body["lines"][0]["shipped"], 1);
  service.post("/v1/orders/" + id + "/returns", {{"restock", true}, {"location", "north"}});

  ASSERT_TRUE(readers_catch_up());
  std::vector<std::string> at_north;
  for (const Json& movement : service.read_all(path + "/movements")) {
    if (movement["location"] != "north") continue;
    at_north.insert(at_north.begin(),
                    movement["type"].get<std::string>() + ' ' + movement["on_hand"].dump());
  }
  EXPECT_THAT(at_north,
              testing::ElementsAre("stock.adjusted 6", "stock.transferred 4", "stock.reserved 4",
                                   "stock.shipped 3", "stock.returned 4"));
}

TEST_F(Stock, BackordersStopAtTheirLimitAndLowStockIsAnnouncedOnce) {
  stock("mug", 3);
  service.send("PUT", "/v1/stock/mug/policy", {{"backorder_limit", 2}, {"low_stock_threshold", 1}});
  EXPECT_EQ(with_status(place_together(std::vector<Basket>(20, {{"mug", 1}})), 201), 5);
  EXPECT_EQ(level("mug")["backordered"], 2);
  EXPECT_EQ(service.read_all("/v1/events?type=stock.low").size(), 1);
  EXPECT_THAT(service.read_all("/v1/attention"), testing::IsEmpty());
  stock("mug", 2);
  EXPECT_EQ(level("mug")["backordered"], 0);
}

TEST_F(Stock, UnitsShippedBeforeTheirDeliveryIsRecordedAreNotSoldAgain) {
  stock("mug", 2);
  const std::string id = confirmed({{"mug", 2}});
  service.post("/v1/stock/mug/adjustments", {{"set", 0}});
  pay(id);
  ship(id);
  EXPECT_EQ(level("mug")["shipped_ahead"], 2);
  stock("mug", 1);
  service.post("/v1/stock/mug/adjustments", {{"delta", 3}, {"location", "north"}});
  service.post("/v1/stock/mug/transfers", {{"from", "north"}, {"to", "default"}, {"quantity", 2}});
  EXPECT_EQ(level("mug")["shipped_ahead"], 0);
  EXPECT_EQ(with_status(place_together(std::vector<Basket>(5, {{"mug", 1}})), 201), 2);
}

}  // namespace
}  // namespace ordercast::test
