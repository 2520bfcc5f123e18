#include <csignal>

#include "tests/faults/overload/capped_test.hpp"
#include "web/server/limits.hpp"

namespace ordercast::test {
namespace {

// A request that lacks only its last byte.
std::string unfinished(const std::string& call, const std::string& key) {
  return request_head(call, key, limits::body_bytes) + std::string(limits::body_bytes - 1, ' ');
}

Response adjust_with_padding(const ApiClient& client) {
  return client
      .start("POST", "/v1/stock/mug/adjustments", R"({"delta": 1})" + std::string(500'000, ' '))
      .get();
}

void order_from_each(const std::vector<RawConnection>& shoppers, const Basket& basket) {
  const std::string body = order_of(basket).dump();
  for (std::size_t i = 0; i < shoppers.size(); ++i) {
    const std::string key = "Idempotency-Key: " + std::to_string(i) + "\r\n";
    shoppers[i].send(request_head("POST /v1/orders", admin_key, body.size(), key) + body);
  }
}

TEST_F(Capped, AGigabyteOfUnfinishedBodiesTakesOnlyItsBudget) {
  std::vector<RawConnection> uploads = connect(1'000, unfinished("POST /v1/orders", admin_key));
  EXPECT_TRUE(eventually([&] { return count_answered(uploads, 503) >= 800; }));
  expect_service_as_usual();
  expect_growth_below(130);
  uploads.clear();
  EXPECT_TRUE(eventually([&] { return adjust_with_padding(service).status == 201; }));
}

TEST_F(Capped, StrangersTakeNoRoomFromCallersWithAKey) {
  EXPECT_EQ(
      RawConnection(url, request_head("POST /v1/stock/imports", "guess", limits::stock_file_bytes))
          .status(),
      401);
  const auto guessers = connect(100, unfinished("POST /v1/orders", "guess"));
  const auto unsigned_senders = connect(100, unfinished("POST /v1/inbound/anyone", ""));
  EXPECT_TRUE(eventually([&] { return count_answered(unsigned_senders, 503) >= 60; }));
  EXPECT_EQ(adjust_with_padding(service).status, 201);
  expect_growth_below(90);
}

TEST_F(Capped, BodiesThatWaitForAStuckDatabaseStayWithinTheBudget) {
  database.run_script("BEGIN; LOCK inbound_sources");
  const std::string body = R"({"name": "partner"})" + std::string(1'000'000, ' ');
  // Each sender leaves at once, so only the queue still holds its body.
  for (int i = 0; i < 700; ++i)
    connect(1, request_head("POST /v1/inbound-sources", admin_key, body.size()) + body);
  EXPECT_EQ(place({{"mug", 1}}).status, 201);
  expect_growth_below(130);
  database.run_script("ROLLBACK");
}

TEST_F(Capped, DeepNestingIsRefusedBeforeItTakesMemory) {
  for (const char* call : {"POST /v1/orders", "PUT /v1/tables/deep", "POST /v1/records/deep"}) {
    const std::string body(limits::body_bytes, '[');
    EXPECT_EQ(RawConnection(url, request_head(call, admin_key, body.size()) + body).status(), 422)
        << call;
  }
  expect_growth_below(30);
  const std::string text = R"(\" )" + std::string(100, '[');
  EXPECT_EQ(place({{"mug", 1}}, {{"metadata", {{"brackets", text}}}}).status, 201);
}

TEST_F(Capped, OrdersPastTheLimitAreRefusedAtOnceAndTheRestAreTaken) {
  constexpr std::size_t sent = limits::requests_in_flight + 1'000;
  std::vector<RawConnection> shoppers = connect(sent);
  // No order can be answered while this lock is held, so these refusals waited for none.
  database.run_script("BEGIN; LOCK idempotency_keys");
  order_from_each(shoppers, {{"mug", 1}});
  EXPECT_TRUE(eventually([&] { return count_answered(shoppers, 503) >= 1'000; }));
  EXPECT_EQ(RawConnection(url, request_head("GET /healthz", "")).status(), 200);
  EXPECT_EQ(service.get("/v1/stock/mug").status, 200);
  database.run_script("ROLLBACK");

  ASSERT_TRUE(
      eventually([&] { return std::ranges::all_of(shoppers, &RawConnection::has_response); }));
  const std::int64_t confirmed_orders = std::int64_t(count_answered(shoppers, 201));
  EXPECT_GT(confirmed_orders, 0);
  EXPECT_GT(level("mug")["reserved"], confirmed_orders);
  EXPECT_LE(level("mug")["reserved"], limits::requests_in_flight + 1);
  expect_growth_below(250);
}

TEST_F(Capped, LargeOrdersReachTheLimitSooner) {
  std::vector<RawConnection> shoppers = connect(100);
  database.run_script("BEGIN; LOCK idempotency_keys");
  order_from_each(shoppers, Basket(200, {"mug", 1}));
  EXPECT_TRUE(eventually([&] { return count_answered(shoppers, 503) > 0; }));
  database.run_script("ROLLBACK");
  EXPECT_TRUE(eventually([&] { return count_answered(shoppers, 201) > 0; }));
}

TEST_F(Capped, ReadsPastTheLimitAreRefusedAtOnceAndOrdersGoOn) {
  database.run_script("BEGIN; LOCK ledger_balances");
  const auto readers =
      connect(limits::queued_queries + 200, request_head("GET /v1/ledger/balances", admin_key));
  EXPECT_TRUE(eventually([&] { return count_answered(readers, 503) >= 190; }));
  EXPECT_EQ(place({{"mug", 1}}).status, 201);
  database.run_script("ROLLBACK");
  EXPECT_TRUE(eventually([&] { return service.get("/v1/ledger/balances").status == 200; }));
  expect_growth_below(40);
}

TEST_F(Capped, CommandsThatQueueForTheServersThreadAreRefused) {
  // An order without fields is answered at once, so it never counts as in flight.
  const std::string order = request_head("POST /v1/orders", admin_key, 2) + "{}";
  std::vector<RawConnection> shoppers = connect(2 * limits::backlog + 1'000);
  expect_service_as_usual();
  service.process().signal(SIGSTOP);
  for (RawConnection& shopper : shoppers) shopper.send(order);
  service.process().signal(SIGCONT);
  ASSERT_TRUE(
      eventually([&] { return std::ranges::all_of(shoppers, &RawConnection::has_response); }));
  EXPECT_GE(count_answered(shoppers, 400), limits::backlog);
  EXPECT_GT(count_answered(shoppers, 503), 0);
  EXPECT_TRUE(eventually([&] { return place({{"mug", 1}}).status == 201; }));
}

}  // namespace
}  // namespace ordercast::test
