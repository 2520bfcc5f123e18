#include "tests/faults/storm/postgres_proxy.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

// The writer reaches PostgreSQL through a proxy, and `service` stands by.
class BehindAProxy : public ShopTest {
 protected:
  void SetUp() override {
    stock("mug", 1);
    service.end(SIGTERM);
    writer.await_writer();
    service.start_again();
  }

  static std::future<Response> order_the_mug(const ApiClient& client, const std::string& key) {
    return client.start("POST", "/v1/orders", order_of({{"mug", 1}}).dump(), idempotency_key(key));
  }

  PostgresProxy proxy{database_url};
  RunningService writer{{"--database-url", proxy.url()}};
};

TEST_F(BehindAProxy, ALostReplyToCommitAndARetryMakeOneOrder) {
  service.end(SIGTERM);
  proxy.drop_reply_to(PostgresProxy::Commit::of_the_journal);
  EXPECT_EQ(order_the_mug(writer, "k").get().status, 503);
  ASSERT_TRUE(proxy.has_dropped_it());
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), 1);

  writer.await_writer();
  const Response retried = order_the_mug(writer, "k").get();
  EXPECT_EQ(retried.status, 201);
  EXPECT_EQ(retried.header("Idempotent-Replayed"), "true");
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), 1);
  EXPECT_EQ(writer.read_all("/v1/events?type=order.*").size(), 2);
  // An answer comes from memory, and a read from the database.
  const Json in_memory = writer.post("/v1/stock/mug/adjustments", {{"delta", 0}}).body;
  EXPECT_EQ(in_memory, writer.read("/v1/stock/mug"));
  EXPECT_EQ(in_memory["reserved"], 1);
}

TEST_F(BehindAProxy, AWriterThatIsCutOffStepsDownAndIsReplaced) {
  proxy.set_frozen(true);
  service.await_writer();
  EXPECT_EQ(writer.get("/readyz").status, 503);
  EXPECT_EQ(order_the_mug(service, "first").get().status, 201);
  // It gives up on the connection, although nothing tells it that the connection has ended.
  writer.process().await_output("(the (committer|timekeeper) stopped)");
  proxy.set_frozen(false);
  service.end(SIGKILL);
  writer.await_writer();
  EXPECT_EQ(order_the_mug(writer, "second").get().code(), "out_of_stock");
}

TEST_F(BehindAProxy, OfTwoWhoBelieveTheyLeadOnlyOneAcknowledges) {
  // With the SKU in memory and no key to look up, it can sell the unit without asking anyone.
  writer.post("/v1/stock/mug/adjustments", {{"delta", 0}});
  proxy.set_frozen(true);
  auto taken_by_the_former = writer.start("POST", "/v1/stock/mug/adjustments", R"({"delta": -1})");
  database.run(
      "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND "
      "database = (SELECT oid FROM pg_database WHERE datname = current_database())");
  service.await_writer();
  EXPECT_EQ(order_the_mug(service, "k").get().status, 201);
  proxy.set_frozen(false);
  EXPECT_EQ(taken_by_the_former.get().status, 503);
  EXPECT_EQ(level("mug")["on_hand"], 1);
  EXPECT_EQ(level("mug")["reserved"], 1);
}

}  // namespace
}  // namespace ordercast::test
