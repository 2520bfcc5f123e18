#include "persistence/system/clock.hpp"
#include "tests/support/service/shop_test.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

Json event_of(const std::string& id, const std::string& type, const Json& data,
              const Json& sequence = nullptr) {
  return {{"specversion", "1.0"}, {"source", "/partner"}, {"id", id},        {"type", type},
          {"data", data},         {"sequence", sequence}, {"anextension", 1}};
}

Json settled(const std::string& id, const std::string& order_id, int amount = 1000) {
  return event_of(id, "payment.settled",
                  {{"order_id", order_id}, {"currency", "USD"}, {"amount", amount}});
}

Json received(const std::string& id, int quantity, const Json& sequence = nullptr) {
  return event_of(id, "stock.received", {{"sku", "mug"}, {"quantity", quantity}}, sequence);
}

class Inbound : public ShopTest {
 protected:
  std::future<Response> start_sending(const Json& body, Time sent_at = system_time()) const {
    const ApiClient partner{{service.address.url, ""}};
    return partner.start("POST", "/v1/inbound/partner", body.dump(),
                         signature_headers({secret}, "message", sent_at, body.dump()));
  }
  Response send(const Json& body) const { return start_sending(body).get(); }

  std::vector<std::string> statuses_after(const Json& body) const {
    Response response = send(body);
    EXPECT_EQ(response.status / 100, 2) << response;
    std::vector<std::string> statuses;
    for (const Json& each : response.body["data"]) statuses.push_back(each["status"]);
    return statuses;
  }

  std::string order_id() const {
    stock("mug", 1);
    return confirmed({{"mug", 1}});
  }

  std::string secret = service.post("/v1/inbound-sources", {{"name", "partner"}}).body.at("secret");
};

TEST_F(Inbound, ASettledPaymentPaysOnceAndALaterFailureChangesNothing) {
  const std::string id = order_id();
  EXPECT_THAT(statuses_after(event_of("0", "payment.failed", {{"order_id", id}})),
              ElementsAre("applied"));
  EXPECT_THAT(statuses_after(settled("1", id)), ElementsAre("applied"));
  EXPECT_EQ(order(id)["payment_status"], "paid");
  EXPECT_THAT(statuses_after({settled("1", id), settled("2", id),
                              event_of("3", "payment.failed", {{"order_id", id}})}),
              ElementsAre("duplicate", "stale", "stale"));
  EXPECT_THAT(event_types_of(id), ElementsAre("order.placed", "order.confirmed", "payment.declined",
                                              "payment.captured", "order.paid"));
}

TEST_F(Inbound, MoneyForAnOrderThatHasEndedGoesBackOnce) {
  const std::string id = order_id();
  cancel(id);
  EXPECT_THAT(statuses_after({settled("1", id), settled("2", id)}),
              ElementsAre("applied", "stale"));
  EXPECT_EQ(order(id)["payment_status"], "refunded");
}

TEST_F(Inbound, ABatchWithADuplicateIsOtherwiseTaken) {
  send(received("1", 1));
  EXPECT_THAT(
      statuses_after({received("1", 1), received("2", 10), received("2", 10), received("3", 100)}),
      ElementsAre("duplicate", "applied", "duplicate", "applied"));
  EXPECT_EQ(level("mug")["on_hand"], 111);
}

TEST_F(Inbound, AnEventThatComesTooEarlyWaitsAcrossARestart) {
  const std::string id = order_id();
  Response early = send(event_of("1", "parcel.delivered", {{"order_id", id}}));
  EXPECT_EQ(early.status, 202);
  EXPECT_EQ(early.body["data"][0]["reason"], "order_not_shipped");
  service.restart(SIGKILL);
  pay(id);
  ship(id);
  EXPECT_TRUE(eventually([&] { return order(id)["status"] == "delivered"; }));
}

TEST_F(Inbound, TheFirstOfTwoParcelsDoesNotDeliverTheOrder) {
  stock("mug", 2);
  const std::string id = confirmed({{"mug", 2}});
  pay(id);
  ASSERT_EQ(ship(id, {{"lines", {{{"line_id", 1}, {"quantity", 1}}}}}).status, 201);
  EXPECT_THAT(statuses_after(event_of("1", "parcel.delivered", {{"order_id", id}})),
              ElementsAre("stale"));
}

TEST_F(Inbound, ALaterCountMakesEarlierStockEventsStaleButReceiptsAddUpInAnyOrder) {
  const auto counted = [](const std::string& id, int on_hand, const Json& sequence) {
    return event_of(id, "stock.counted", {{"sku", "mug"}, {"on_hand", on_hand}}, sequence);
  };
  EXPECT_THAT(
      statuses_after({counted("a", 50, "10"), counted("b", 7, "9"), received("c", 5, 8),
                      received("d", 2, "13"), received("e", 1, "12"), counted("f", 0, "11")}),
      ElementsAre("applied", "stale", "stale", "applied", "applied", "stale"));
  EXPECT_EQ(level("mug")["on_hand"], 53);
}

TEST_F(Inbound, ACrashAfterTheEffectAndAResendMakeOnePayment) {
  const std::string id = order_id();
  // Stops the inbox between committing the effect and noting that in the event's own row.
  Database blocker(database_url);
  blocker.run_script(R"sql(
    SELECT pg_advisory_lock(1);
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
    CREATE TRIGGER stall BEFORE UPDATE ON inbound_events FOR EACH ROW EXECUTE FUNCTION stall())sql");
  const Json batch{settled("1", id), received("2", 5)};
  auto first = start_sending(batch);
  const std::string stalled = "FROM pg_locks WHERE locktype = 'advisory' AND NOT granted";
  ASSERT_TRUE(eventually([&] { return count_of("SELECT count(*) " + stalled) == 1; }));
  service.process().signal(SIGKILL);
  database.run("SELECT pg_terminate_backend(pid, 10000) " + stalled);
  blocker.run("SELECT pg_advisory_unlock(1)");
  EXPECT_EQ(first.get().status, 0);
  service.restart(SIGKILL);

  EXPECT_THAT(statuses_after(batch), ElementsAre("duplicate", "duplicate"));
  EXPECT_EQ(service.read_all("/v1/inbound-sources/partner/events?status=applied").size(), 2);
  EXPECT_EQ(count_of("SELECT count(*) FROM payments"), 1);
  EXPECT_EQ(level("mug")["on_hand"], 6);
}

TEST_F(Inbound, WhatCannotBeAppliedStaysVisibleUntilItIsDismissed) {
  EXPECT_THAT(statuses_after(settled("1", order_id(), 999)), ElementsAre("refused"));
  const std::string list = "/v1/inbound-sources/partner/events";
  Json refused = service.read_all(list + "?status=refused").at(0);
  EXPECT_EQ(refused["reason"], "amount_mismatch");
  EXPECT_EQ(service.send("DELETE", list + '/' + refused["id"].dump(), nullptr).status, 204);
  EXPECT_EQ(service.read_all(list).at(0)["status"], "dismissed");
}

TEST_F(Inbound, TakesNothingFromABadlySignedOrMalformedRequest) {
  EXPECT_EQ(service.post("/v1/inbound/partner", received("1", 1)).code(), "invalid_signature");
  EXPECT_EQ(start_sending(received("1", 1), system_time() - 6min).get().code(),
            "invalid_signature");
  EXPECT_EQ(service.post("/v1/inbound/%ff", received("1", 1)).status, 404);
  EXPECT_EQ(send({received("1", 1), received("2", -1)}).body["errors"][0]["pointer"],
            "/1/data/quantity");
  secret = new_webhook_secret();
  EXPECT_EQ(send(received("1", 1)).status, 401);
  EXPECT_EQ(count_of("SELECT count(*) FROM inbound_events"), 0);
}

TEST_F(Inbound, ASourceMaySendOnlyItsOwnTypes) {
  const Json narrow{{"name", "partner"}, {"event_types", {"stock.received"}}, {"secret", secret}};
  send(received("1", 1));
  EXPECT_EQ(service.post("/v1/inbound-sources", narrow).code(), "name_taken");
  EXPECT_EQ(service.send("DELETE", "/v1/inbound-sources/partner", nullptr).status, 204);
  EXPECT_EQ(service.post("/v1/inbound-sources", narrow).status, 201);
  EXPECT_EQ(send(settled("2", order_id())).status, 403);
  EXPECT_THAT(statuses_after({received("1", 1), received("3", 1)}),
              ElementsAre("duplicate", "applied"));
  EXPECT_FALSE(service.read_all("/v1/inbound-sources").at(0).contains("secret"));
}

}  // namespace
}  // namespace ordercast::test
