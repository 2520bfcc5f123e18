#include "persistence/outbox/retention.hpp"

#include "persistence/audit/audit.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/system/clock.hpp"
#include "tests/support/service/raw_connection.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Retention : public WebhookTest {
 protected:
  void SetUp() override { stock("mug", 100); }

  std::string shipped_order() const {
    std::string id = confirmed({{"mug", 2}}, {{"contact", {{"email", "a@example.com"}}}});
    pay(id);
    ship(id);
    return id;
  }

  // One whole sweep, as if everything so far were old.
  void sweep_now() {
    while (advance_horizon(database, system_time())) continue;
    for (std::optional<Position> next = 0; next;) next = delete_unneeded_events(database, *next);
  }

  void sweep_at_rest() {
    // The notifier's own events come after it has caught up.
    for (int i = 0; i < 2; ++i) ASSERT_TRUE(readers_catch_up());
    sweep_now();
  }

  Position horizon() { return retention_horizon(database).position; }
};

TEST_F(Retention, IsOffUnlessSetAndThenRemovesOnlyWhatIsOld) {
  const std::string old = shipped_order();
  ASSERT_TRUE(readers_catch_up());
  database.run("UPDATE outbox SET occurred_at = occurred_at - interval '31 days'");
  database.run(
      "UPDATE orders SET state = jsonb_set(state::jsonb, '{placed_at}', to_jsonb($1::text))",
      Time(system_time() - std::chrono::days(32)));
  const std::string recent = shipped_order();
  service.restart(SIGTERM);
  EXPECT_EQ(horizon(), 0);

  const RunningService keeper({"--database-url", database_url, "--event-retention-days", "30"});
  ASSERT_TRUE(eventually([&] { return event_types_of(old).empty(); }));
  EXPECT_THAT(event_types_of(recent), Contains("order.placed"));
  EXPECT_EQ(service.read("/v1/events")["data"][0]["subject"], recent);
  EXPECT_EQ(order(old)["status"], "shipped");
  EXPECT_EQ(service.read_all("/v1/ledger/entries").size(), 2);
  EXPECT_EQ(service.read_all("/v1/stock/mug/movements").size(), 5);
  EXPECT_THAT(audit().output, HasSubstr("were removed"));
}

TEST_F(Retention, SparesOrdersThatAreLiveOrWaitForTheirProvider) {
  const std::string done = shipped_order();
  const std::string unpaid = confirmed({{"mug", 1}});
  const std::string paid = confirmed({{"mug", 1}});
  pay(paid);
  const std::string refunding = confirmed({{"mug", 1}});
  pay(refunding);
  cancel(refunding);
  database.run("UPDATE payments SET concern = 'refund_failed' WHERE id = $1",
               order(refunding)["payment_id"].get<std::string>());
  sweep_at_rest();
  EXPECT_THAT(event_types_of(done), IsEmpty());
  for (const std::string& id : {unpaid, paid, refunding}) {
    EXPECT_THAT(event_types_of(id), Contains("order.placed"));
    EXPECT_FALSE(service.read("/v1/orders/" + id + "/events").contains("earlier_events_removed"));
  }
  EXPECT_EQ(audit().exit_code, 0);

  cancel(unpaid);
  ship(paid);
  database.run("UPDATE payments SET concern = NULL");
  sweep_at_rest();
  EXPECT_EQ(count_of("SELECT count(*) FROM outbox"), 0);
}

TEST_F(Retention, AnOrderGoesOnAfterItsEventsAreGoneAndSaysSo) {
  const std::string id = shipped_order();
  sweep_at_rest();
  service.restart(SIGKILL);
  EXPECT_EQ(
      service.post("/v1/orders/" + id + "/returns", {{"restock", true}, {"refund", true}}).status,
      201);
  EXPECT_EQ(order(id)["refunded"], 2000);
  EXPECT_EQ(level("mug")["on_hand"], 100);
  EXPECT_THAT(event_types_of(id), Contains("order.returned"));
  EXPECT_EQ(service.read("/v1/orders/" + id + "/events")["earlier_events_removed"], true);
  EXPECT_EQ(
      service.get("/v1/actors/order/" + id + "/versions/" + order(id)["version"].dump()).status,
      410);
}

TEST_F(Retention, WaitsForAPausedEndpointAParkedReactionAndTheCheckpoint) {
  subscribe({{"event_types", {"order.*"}}});
  service.send("PATCH", path, {{"status", "paused"}});
  shipped_order();
  sweep_now();
  EXPECT_LE(horizon(), 1);
  service.send("PATCH", path, {{"status", "active"}});
  ASSERT_TRUE(receiver.accepts(4));
  ASSERT_TRUE(readers_catch_up());

  service.end(SIGTERM);
  database.run("UPDATE journal SET checkpoint = 2");
  sweep_now();
  EXPECT_EQ(horizon(), 2);
  database.run_script(R"sql(
    UPDATE journal SET checkpoint = head;
    INSERT INTO parked_reactions VALUES (gen_random_uuid(), 5, 'h', 'order', 'o', 'e', now()))sql");
  sweep_now();
  EXPECT_EQ(horizon(), 4);
  database.run("DELETE FROM parked_reactions");
}

TEST_F(Retention, SparesADeadLetterAndWhatWaitsBehindIt) {
  subscribe({{"event_types", {"order.*", "stock.*"}}, {"retry_schedule_seconds", Json::array()}});
  receiver.answer_all_with(400);
  const std::string id = shipped_order();
  stock("mug", 1);
  stock("mug", 1);
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 2; }));
  ASSERT_TRUE(eventually([&] { return !service.read_all("/v1/alarms").empty(); }));
  const Position head = outbox_head(database);
  sweep_at_rest();
  ASSERT_GE(horizon(), head);
  receiver.answer_all_with(204);
  service.post(path + "/replays", {{"dead_letters", true}});
  ASSERT_TRUE(receiver.accepts(6));
  EXPECT_THAT(receiver.accepted_types(id),
              ElementsAre("order.placed", "order.confirmed", "order.paid", "order.shipped"));
}

TEST_F(Retention, NoReaderIsLedToBelieveThatItMissedNothing) {
  const Time before = system_time();
  shipped_order();
  confirmed({{"mug", 1}});
  sweep_at_rest();
  const Time after = system_time();
  stock("fresh", 1);

  EXPECT_EQ(service.get("/v1/events?cursor=1").code(), "events_removed");
  EXPECT_EQ(RawConnection(service.address.url, request_head("GET /v1/events/stream", admin_key, 0,
                                                            "Last-Event-ID: 1\r\n"))
                .status(),
            410);
  EXPECT_THROW(events_after(database, 1, 10), EventsRemoved);
  EXPECT_EQ(service.read_all("/v1/events").size(), 1);
  EXPECT_EQ(service.post("/v1/tables/order_history_by_customer/rebuilds").code(),
            "rebuild_would_lose_rows");
  EXPECT_EQ(service.post("/v1/tables/order_history_by_customer/backfills").status, 202);

  subscribe({{"start", "beginning"}});
  ASSERT_TRUE(receiver.accepts(1));
  EXPECT_EQ(service.post(path + "/replays", {{"since", format_time(before)}}).status, 410);
  EXPECT_EQ(service.post(path + "/replays", {{"since", format_time(after)}}).status, 201);
  EXPECT_TRUE(eventually([&] { return receiver.request_count() == 2; }));
  EXPECT_TRUE(readers_catch_up());
  EXPECT_EQ(service.read_all("/v1/customers/c1/orders").size(), 2);
}

TEST_F(Retention, TheAuditHoldsWhereverTheHorizonIsAndStillFindsDamage) {
  service.send("PUT", "/v1/stock/mug/policy", {{"backorder_limit", 5}});
  const std::string returned = shipped_order();
  service.post("/v1/stock/mug/transfers", {{"from", "default"}, {"to", "annex"}, {"quantity", 1}});
  place({{"mug", 1}, {"nothing", 1}});
  service.post("/v1/orders/" + returned + "/returns", {{"restock", true}});
  confirmed({{"mug", 1}});
  confirmed({{"mug", 102}});
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(readers_catch_up());
  service.end(SIGTERM);
  const auto findings = [&] {
    std::string lines;
    for (const AuditFinding& finding : ordercast::audit(database)) {
      for (const std::string& example : finding.examples) lines += example + '\n';
    }
    return lines;
  };
  create_reader(database, "stepping");
  for (Position position = 1; position <= outbox_head(database); ++position) {
    move_reader(database, "stepping", position);
    sweep_now();
    ASSERT_EQ(horizon(), position);
    ASSERT_EQ(findings(), "") << "at " << position;
  }

  is_damaged = true;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"UPDATE inventory_items SET version = version + 1", "inventory mug is at version"},
      {"UPDATE opening_levels SET on_hand = on_hand + 1", "its movements give"},
      {R"(UPDATE payments SET state = jsonb_set(state::jsonb, '{refunded}', '2001'))",
       "2001 refunded"},
      {"DELETE FROM outbox WHERE event_type = 'stock.reserved'", "holds 0"},
      {"DELETE FROM outbox WHERE event_type = 'order.placed'", "is at version 2 but has 1 events"},
      {"UPDATE journal SET head = head + 1", "are missing"}};
  for (const auto& [damage, finding] : cases) {
    database.run(damage);
    EXPECT_THAT(findings(), HasSubstr(finding)) << damage;
  }
}

TEST_F(Retention, RunsBesideOrdersAndDeliveriesAndLosesNone) {
  subscribe({{"event_types", {"order.shipped"}}});
  const RunningService keeper({"--database-url", database_url, "--event-retention-days", "0.000001",
                               "--allow-webhook-networks", "127.0.0.0/8"});
  for (int i = 1; i <= 40; ++i) {
    shipped_order();
    if (i % 10 != 0) continue;
    const Finished report = audit();
    ASSERT_EQ(report.exit_code, 0) << report.output;
  }
  EXPECT_TRUE(receiver.accepts(40));
  EXPECT_TRUE(eventually([&] { return count_of("SELECT count(*) FROM outbox") == 0; }));
  EXPECT_EQ(service.read_all("/v1/customers/c1/orders").size(), 40);
}

}  // namespace
}  // namespace ordercast::test
