#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using OrderLife = ShopTest;

TEST_F(OrderLife, IsPlacedPaidAndShipped) {
  stock("mug", 5);
  stock("tea", 5);
  Json body = order_of({{"mug", 2}, {"tea", 1}}, {{"shipping_amount", 450}, {"reference", "A-1"}});
  body["lines"][0].update({{"discount", 200}, {"tax", 360}});
  Response placed = service.post("/v1/orders", body, idempotency_key());
  ASSERT_EQ(placed.status, 201) << placed;
  EXPECT_EQ(placed.body["status"], "confirmed");
  EXPECT_EQ(placed.body["total"], 3610);
  EXPECT_EQ(order(placed.id()), placed.body);
  EXPECT_EQ(level("mug")["available"], 3);
  EXPECT_EQ(ship(placed.id()).code(), "order_not_paid");

  Response payment = pay(placed.id(), "ok");
  ASSERT_EQ(payment.status, 201) << payment;
  EXPECT_EQ(payment.body["captured"], 3610);
  EXPECT_EQ(service.read("/v1/payments/" + payment.id()), payment.body);
  EXPECT_EQ(order(placed.id())["payment_status"], "paid");

  Response shipped = ship(placed.id(), {{"carrier", "DHL"}, {"tracking_number", "T1"}});
  ASSERT_EQ(shipped.status, 201) << shipped;
  EXPECT_EQ(shipped.body["lines"][0]["shipped"], 2);
  EXPECT_EQ(level("mug")["on_hand"], 3);
  EXPECT_EQ(level("mug")["reserved"], 0);
  EXPECT_EQ(cancel(placed.id()).code(), "order_already_shipped");
  EXPECT_THAT(event_types_of(placed.id()),
              ElementsAre("order.placed", "order.confirmed", "payment.captured", "order.paid",
                          "order.shipped"));
}

TEST_F(OrderLife, ARejectionNamesTheSkuAndHoldsNothing) {
  stock("mug", 5);
  Response refused = place({{"mug", 1}, {"nothing", 1}});
  EXPECT_EQ(refused.status, 409);
  EXPECT_EQ(refused.code(), "unknown_sku");
  EXPECT_EQ(refused.body["sku"], "nothing");
  EXPECT_EQ(refused.header("Content-Type"), "application/problem+json");
  EXPECT_EQ(order(refused.body["order_id"])["status"], "rejected");
  EXPECT_EQ(level("mug")["reserved"], 0);
  EXPECT_EQ(service.get("/v1/stock/nothing").status, 404);
  EXPECT_EQ(place({{"mug", 3}, {"mug", 3}}).code(), "out_of_stock");
}

TEST_F(OrderLife, CancellingAPaidOrderGivesBackStockAndMoney) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  const std::string payment = pay(id).id();
  EXPECT_EQ(cancel(id).body["payment_status"], "refunded");
  EXPECT_EQ(level("mug")["available"], 1);
  EXPECT_EQ(service.read("/v1/payments/" + payment)["refunded"], 1000);
  EXPECT_EQ(cancel(id).code(), "order_closed");
  EXPECT_EQ(pay(id).code(), "order_closed");
}

TEST_F(OrderLife, AnAmendmentThatCannotHaveItsStockChangesNothing) {
  stock("mug", 5);
  stock("tea", 1);
  const std::string id = confirmed({{"mug", 1}, {"tea", 1}});
  const std::string path = "/v1/orders/" + id + "/amendments";
  const Json more_mugs{{"line_id", 1}, {"quantity", 5}};
  const Response refused =
      service.post(path, {{"lines", {more_mugs, {{"line_id", 2}, {"quantity", 2}}}}});
  EXPECT_EQ(refused.code(), "out_of_stock");
  EXPECT_EQ(refused.body["sku"], "tea");
  EXPECT_EQ(level("mug")["reserved"], 1);
  EXPECT_EQ(service.post(path, {{"lines", {more_mugs, more_mugs}}}).status, 422);
  EXPECT_EQ(service.post(path, {{"lines", {more_mugs}}}).body["total"], 6000);
  EXPECT_EQ(pay(id).body["captured"], 6000);
  EXPECT_EQ(service.post(path, {{"lines", {more_mugs}}}).code(), "order_already_paid");
}

TEST_F(OrderLife, ItsHoldCanBeExtendedAndItsAddressChangedUntilItIsPaid) {
  stock("mug", 1);
  const Response placed = place({{"mug", 1}}, {{"contact", {{"name", "A"}}}});
  const std::string path = "/v1/orders/" + placed.id();
  const Json address{{"shipping_address", {{"city", "York"}}}};
  EXPECT_GT(service.post(path + "/hold-extensions", {{"hold_seconds", 3600}}).body["expires_at"],
            placed.body["expires_at"]);
  EXPECT_EQ(service.post(path + "/address-changes", address).status, 201);
  pay(placed.id());
  EXPECT_EQ(service.post(path + "/address-changes", {{"contact", {{"name", "B"}}}}).status, 409);
  EXPECT_EQ(order(placed.id())["contact"]["name"], "A");
  EXPECT_EQ(order(placed.id())["shipping_address"]["city"], "York");
}

TEST_F(OrderLife, CanBePaidAfterADecline) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  const Response declined = pay(id, "declined");
  EXPECT_EQ(declined.status, 402);
  EXPECT_EQ(declined.code(), "payment_declined");
  EXPECT_EQ(order(id)["payment_status"], "unpaid");
  EXPECT_EQ(pay(id, "ok").status, 201);
}

TEST_F(OrderLife, ManyPaymentsAtOnceChargeOnce) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  std::vector<std::future<Response>> attempts(20);
  for (auto& attempt : attempts) {
    attempt = service.start("POST", "/v1/orders/" + id + "/payments", R"({"provider":"sandbox"})");
  }
  std::multiset<int> statuses;
  for (auto& attempt : attempts) statuses.insert(attempt.get().status);
  EXPECT_EQ(statuses.count(201), 1);
  EXPECT_EQ(statuses.count(409), 19);
  EXPECT_EQ(count_of("SELECT count(*) FROM payments"), 1);
}

TEST_F(OrderLife, ALostProviderReplyIsAskedForAgain) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  const Response payment = pay(id, "lost_reply");
  EXPECT_EQ(payment.status, 202);
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "paid"; }));
  EXPECT_EQ(cancel(id).status, 201);
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "refunded"; }));
  EXPECT_THAT(event_types_of(id), Contains("payment.captured").Times(1));
  EXPECT_THAT(event_types_of(id), Contains("payment.refunded").Times(1));
}

TEST_F(OrderLife, MoneyThatArrivesAfterTheOrderEndedGoesBack) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  auto payment = service.start("POST", "/v1/orders/" + id + "/payments",
                               R"({"provider": "sandbox", "payment_method": "slow"})");
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "pending"; }));
  ASSERT_EQ(cancel(id).status, 201);
  confirmed({{"mug", 1}});
  EXPECT_EQ(payment.get().status, 202);
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "refunded"; }));
  EXPECT_EQ(order(id)["status"], "cancelled");
  EXPECT_THAT(event_types_of(id), testing::Not(Contains("order.paid")));
}

TEST_F(OrderLife, ContactDetailsStayOutOfEventsAndStoredAnswers) {
  stock("mug", 1);
  const Json contact{{"email", "private@example.com"}};
  const std::string id =
      confirmed({{"mug", 1}}, {{"contact", contact}, {"shipping_address", {{"city", "private"}}}});
  EXPECT_EQ(order(id)["contact"], contact);
  EXPECT_EQ(count_of(R"sql(
    SELECT count(*) FROM (SELECT payload FROM outbox UNION ALL SELECT state FROM orders
                          UNION ALL SELECT body FROM idempotency_keys) AS stored (text)
    WHERE text LIKE '%private%')sql"),
            0);
}

TEST_F(OrderLife, UsersTextComesBackUnchanged) {
  const std::string text = R"(a"b\c,{d}'; -- :x $1 ? NULL é/🙂)";
  const std::string in_url =
      "a%22b%5Cc,%7Bd%7D';%20--%20:x%20$1%20%3F%20NULL%20%C3%A9%2F%F0%9F%99%82";
  stock(in_url, 1);
  const Json metadata{{text, "line\nbreak\t\x1f"}, {"nested", {1, 2.5, nullptr}}};
  const std::string id =
      confirmed({{text, 1}}, {{"customer_id", text}, {"reference", text}, {"metadata", metadata}});
  service.restart(SIGTERM);
  Json cancelled = cancel(id).body;
  EXPECT_EQ(cancelled["lines"][0]["sku"], text);
  EXPECT_EQ(cancelled["metadata"], metadata);
  EXPECT_EQ(service.read_all("/v1/orders?customer_id=" + in_url + "&reference=" + in_url).size(),
            1);
  EXPECT_EQ(level(in_url)["available"], 1);
}

TEST_F(OrderLife, ListsAreFilteredAndPaged) {
  for (const char* sku : {"a", "b&c", "d"}) stock(sku, 5);
  std::vector<Json> newest_first;
  for (int i = 0; i < 5; ++i) newest_first.insert(newest_first.begin(), place({{"a", 1}}).body);
  place({{"a", 1}}, {{"customer_id", "other"}});
  EXPECT_EQ(service.read_all("/v1/orders?customer_id=c1&limit=2"), newest_first);
  EXPECT_THAT(service.read_all(
                  "/v1/orders?limit=1&from=" + newest_first[3]["placed_at"].get<std::string>() +
                  "&to=" + newest_first[1]["placed_at"].get<std::string>()),
              ElementsAre(newest_first[2], newest_first[3]));
  EXPECT_EQ(service.read_all("/v1/orders?status=rejected").at(0)["customer_id"], "other");
  EXPECT_EQ(service.read_all("/v1/stock?limit=1").size(), 3);
}

TEST_F(OrderLife, EventsCanBePolledAndTellTheirCause) {
  const std::string trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
  stock("mug", 1);
  const std::string cursor = service.read("/v1/events")["next_cursor"];
  EXPECT_EQ(service.read("/v1/events?cursor=" + cursor)["next_cursor"], cursor);
  const std::string id = service
                             .post("/v1/orders", order_of({{"mug", 1}}),
                                   {{"Idempotency-Key", "k"}, {"traceparent", trace}})
                             .id();
  std::vector<Json> events = service.read_all("/v1/events?limit=1&type=order.*");
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[1]["type"], "order.confirmed");
  EXPECT_EQ(events[1]["partitionkey"], id);
  EXPECT_EQ(events[1]["sequence"], "00000000000000000004");
  EXPECT_EQ(events[1]["aggregateversion"], 2);
  EXPECT_EQ(events[1]["traceparent"], trace);
  EXPECT_EQ(events[1]["correlationid"], events[0]["correlationid"]);
  EXPECT_EQ(events[1]["causationid"],
            database.run("SELECT event_id FROM outbox WHERE position = 3")[0].text(0));
  EXPECT_TRUE(readers_catch_up());
}

}  // namespace
}  // namespace ordercast::test
