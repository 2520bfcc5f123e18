#include <sys/wait.h>

#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

class Standby : public WebhookTest {
 protected:
  static Response order_at(const ApiClient& process, const std::string& key = "") {
    return process.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key(key));
  }

  RunningService standby{serve_arguments};
};

TEST_F(Standby, ServesReadsAndTablesButRefusesWrites) {
  stock("mug", 2);
  EXPECT_EQ(standby.get("/readyz").status, 503);
  EXPECT_EQ(standby.read("/v1/stock/mug")["available"], 2);
  EXPECT_EQ(standby.read("/v1/actors/inventory/mug")["version"], 1);
  const Response refused = order_at(standby);
  EXPECT_EQ(refused.status, 503);
  EXPECT_EQ(refused.header("Retry-After"), "1");

  const Json table{{"columns", {{"id", "text"}}}, {"partition_key", {"id"}}};
  EXPECT_EQ(standby.send("PUT", "/v1/tables/notes", table).status, 201);
  EXPECT_LT(standby.post("/v1/tables/notes/rows", {{"rows", {{{"id", "a"}}}}}).status, 300);
  EXPECT_EQ(service.post("/v1/tables/notes/query", {{"key", {{"id", "a"}}}}).body["data"].size(),
            1);
}

TEST_F(Standby, DeliversItsShareOfTheWebhooks) {
  for (int i = 0; i < 2; ++i) subscribe();
  const auto leases_of = [](const ApiClient& process) {
    return process.read("/v1/actors/webhook_dispatcher/main")["state"]["leased_endpoints"];
  };
  ASSERT_TRUE(eventually([&] { return leases_of(service) == 1 && leases_of(standby) == 1; }));
  stock("mug", 1);
  EXPECT_TRUE(eventually([&] { return receiver.accepted().size() == 2; }));
}

TEST_F(Standby, TakesOverFromAWriterThatDies) {
  stock("mug", 2);
  const Response first = order_at(service, "key");
  service.process().signal(SIGKILL);
  standby.await_writer();
  EXPECT_EQ(order_at(standby, "key").body, first.body);
  EXPECT_EQ(order_at(standby).status, 201);
  EXPECT_EQ(order_at(standby).code(), "out_of_stock");
}

TEST_F(Standby, TakesOverFromAWriterThatHangsWhichWakesToServeNothingStale) {
  stock("mug", 1);
  service.process().signal(SIGSTOP);
  siginfo_t stopped{};
  waitid(P_PID, service.process().id(), &stopped, WSTOPPED);
  // These wait in its socket, and meet an actor that remembers one unit.
  auto stale_order =
      service.start("POST", "/v1/orders", order_of({{"mug", 1}}).dump(), idempotency_key());
  auto stale_readiness = service.start("GET", "/readyz", "");
  standby.await_writer();
  EXPECT_EQ(order_at(standby).status, 201);
  service.process().signal(SIGCONT);

  EXPECT_EQ(stale_order.get().status, 503);
  EXPECT_EQ(stale_readiness.get().status, 503);
  EXPECT_EQ(level("mug")["available"], 0);
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), 1);
  standby.process().signal(SIGKILL);
  service.await_writer();
  EXPECT_EQ(order_at(service).code(), "out_of_stock");
}

TEST_F(Standby, EndsTheSessionOfAWriterThatTheServerWouldNotTimeOut) {
  // A session that has the writer's place and no idle timeout, like one that is mid-statement.
  Database silent(database_url);
  std::jthread waits_for_the_lock([&] {
    silent.run_script(R"sql(
      SELECT pg_advisory_lock(hashtext('ordercast writer'));
      UPDATE journal SET writer_pid = pid, writer_started_at = backend_start
      FROM pg_stat_get_activity(pg_backend_pid()))sql");
  });
  ASSERT_TRUE(eventually([&] {
    return count_of("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted") ==
           1;
  }));
  service.process().signal(SIGKILL);
  waits_for_the_lock.join();
  standby.await_writer();
  EXPECT_THROW(silent.run("SELECT 1"), DatabaseError);
}

}  // namespace
}  // namespace ordercast::test
