#include <random>

#include "tests/support/service/memory.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using Relaying = WebhookTest;

TEST_F(Relaying, AFlakyReceiverAndCrashesLoseNothingAndKeepTheOrder) {
  subscribe({{"retry_schedule_seconds", std::vector(50, 0)}, {"concurrency", 4}});
  receiver.behave([random = std::minstd_rand(7)](const Received&) mutable {
    return HttpResponse{random() % 3 == 0 ? 500 : 204};
  });
  for (int round = 0; round < 30; ++round) {
    adjust_skus(10);
    if (round % 6 == 5) service.restart(SIGKILL);
  }
  ASSERT_TRUE(receiver.accepts(300));
  receiver.expect_first_arrivals_in_order();
}

TEST_F(Relaying, ALargeBacklogWaitsInTheDatabaseAndDrainsWhileOrdersGoOn) {
  constexpr int backlog = memory_is_measurable ? 200'000 : 10'000;
  receiver.answer_all_with(503);
  subscribe({{"event_types", {"order.expired"}}, {"batch_size", 500}});
  stock("mug", 100);
  ASSERT_TRUE(readers_catch_up());
  service.process().signal(SIGTERM);
  service.process().wait();
  // Written directly, and skipped by the other readers, as placing so many would take a minute.
  database.run(R"sql(
    WITH added AS (
      INSERT INTO outbox (position, aggregate_version, occurred_at, event_id, correlation_id,
                          causation_id, schema_version, event_type, aggregate_type, aggregate_id,
                          ordering_key, payload)
      SELECT 1 + n, 0, now(), id, id, id, 1, 'order.expired', 'order', id, id,
             format('{"order_id":"%s","customer_id":"c","released":[]}', id)
      FROM (SELECT n, gen_random_uuid() AS id FROM generate_series(1, $1) AS n) AS events
    ), skipped AS (UPDATE outbox_readers SET position = 1 + $1 WHERE name NOT LIKE 'webhook:%')
    UPDATE journal SET head = 1 + $1, checkpoint = 1 + $1)sql",
               backlog);
  service.restart(SIGTERM);
  ASSERT_TRUE(eventually([&] { return endpoint()["circuit"] == "open"; }));
  confirmed({{"mug", 1}});
  EXPECT_LT(count_of("SELECT count(*) FROM webhook_failures"), 5);

  std::atomic<int> arrived = 0;
  const Handler count_events = [&](const HttpRequest& request, const Respond& respond) {
    for (auto at = request.body.find("specversion"); at != std::string::npos;
         at = request.body.find("specversion", at + 1)) {
      ++arrived;
    }
    respond({204});
  };
  const LocalServer recovered("127.0.0.1:0", {{"POST", "/", std::nullopt, count_events}});
  service.send("PATCH", path, {{"url", recovered.url()}});
  for (int i = 0; i < 20; ++i) confirmed({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return arrived >= backlog; }));
  EXPECT_TRUE(readers_catch_up());
  EXPECT_EQ(arrived, backlog);
  // The events alone would take more.
  EXPECT_TRUE(!memory_is_measurable || megabytes_of(service.process().id(), "VmHWM") < 130);
}

TEST_F(Relaying, AnOldSnapshotOfAnotherClientHoldsUpNoReader) {
  subscribe({{"event_types", {"order.confirmed"}}});
  stock("mug", 1'000);
  Database other(database_url);
  other.run_script("BEGIN ISOLATION LEVEL REPEATABLE READ");
  // With an id of its own, it is also the oldest running transaction.
  other.run("SELECT pg_current_xact_id(), count(*) FROM orders");
  for (std::size_t round = 1; round <= 10; ++round) {
    place_together(std::vector<Basket>(50, {{"mug", 1}}));
    ASSERT_TRUE(receiver.accepts(50 * round));
    ASSERT_TRUE(readers_catch_up());
  }
  EXPECT_EQ(other.run("SELECT count(*) FROM orders")[0].integer(0), 0);
}

TEST_F(Relaying, ProcessesShareTheEndpointsAndInheritThem) {
  for (int i = 0; i < 4; ++i) subscribe();
  const RunningService second(serve_arguments);
  const std::string pairs =
      "SELECT count(*) FROM (SELECT FROM webhook_endpoints WHERE lease_holder IS NOT NULL "
      "GROUP BY lease_holder HAVING count(*) = 2) AS holders";
  ASSERT_TRUE(eventually([&] { return count_of(pairs) == 2; }));
  stock("mug", 1);
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(receiver.request_count(), 4);

  service.process().signal(SIGKILL);
  second.await_writer();
  second.post("/v1/stock/mug/adjustments", {{"delta", 1}});
  EXPECT_TRUE(eventually([&] { return receiver.request_count() == 8; }));
}

TEST_F(Relaying, AHolderThatWakesLateCannotUndoADelivery) {
  subscribe({{"retry_schedule_seconds", Json::array()}, {"timeout_seconds", 25}});
  receiver.hang();
  stock("mug", 1);
  ASSERT_TRUE(eventually([&] { return receiver.request_count() == 1; }));
  service.process().signal(SIGSTOP);
  receiver.answer_all_with(204);
  const RunningService successor(serve_arguments);
  ASSERT_TRUE(receiver.accepts(1));
  ASSERT_TRUE(eventually([&] { return successor.read(path)["lag"] == 0; }));

  receiver.answer_hanging(500);
  service.process().signal(SIGCONT);
  service.process().await_output("(delivery starts over)");
  service.send("PATCH", path, Json::object());
  EXPECT_EQ(count_of("SELECT count(*) FROM webhook_failures"), 0);
  EXPECT_EQ(endpoint()["lag"], 0);
  EXPECT_EQ(receiver.request_count(), 2);
}

}  // namespace
}  // namespace ordercast::test
