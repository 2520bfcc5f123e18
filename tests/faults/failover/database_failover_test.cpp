#include "tests/faults/failover/postgres_server.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

// Sends it until there is a writer to take it.
Response order_mug_at(const ApiClient& service, const std::string& key) {
  Response response{};
  EXPECT_TRUE(eventually([&] {
    response = service.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key(key));
    return response.status != 503;
  }));
  return response;
}

// An order before `fault` and one after it, with no restart of the service.
void expect_to_ride_out(const std::string& database_url, const std::function<void()>& fault) {
  Receiver receiver;
  const RunningService service(
      {"--database-url", database_url, "--allow-webhook-networks", "127.0.0.0/8"});
  service.post("/v1/webhook-endpoints",
               {{"url", receiver.url()}, {"event_types", {"order.confirmed"}}});
  service.post("/v1/stock/mug/adjustments", {{"delta", 2}});
  const Response first = order_mug_at(service, "first");
  ASSERT_EQ(first.status, 201);
  fault();
  EXPECT_EQ(order_mug_at(service, "first").body, first.body);
  EXPECT_EQ(order_mug_at(service, "second").status, 201);
  EXPECT_EQ(order_mug_at(service, "third").code(), "out_of_stock");
  EXPECT_TRUE(receiver.accepts(2));
  EXPECT_EQ(run_to_end(ordercast_command({"audit", "--database-url", database_url})).exit_code, 0);
}

Finished start_on(const std::string& database_url) {
  return run_to_end(
      ordercast_command({"serve", "--listen", "127.0.0.2:0", "--database-url", database_url}));
}

TEST(DatabaseFailover, TheServiceResumesAfterACrashOfPostgres) {
  PostgresServer server;
  expect_to_ride_out(server.url(), [&] {
    server.crash();
    server.start();
  });
}

TEST(DatabaseFailover, TheServiceFollowsAPromotion) {
  PostgresServer primary;
  const PostgresServer replica(&primary);
  Database(primary.url()).run_script("ALTER SYSTEM SET synchronous_standby_names = '*'");
  Database(primary.url()).run("SELECT pg_reload_conf()");
  // The replica comes first, so the service has to pass over it while it is one.
  const std::string both =
      fmt::format("user=shop dbname=postgres host={},{}", replica.host(), primary.host());
  expect_to_ride_out(both, [&] {
    primary.crash();
    Database(replica.url()).run("SELECT pg_promote()");
  });
}

TEST(DatabaseFailover, AServerThatCouldLoseOrdersIsRefused) {
  PostgresServer server;
  for (const auto& [setting, complaint] :
       NamedValues{{"fsync=off", "fsync"},
                   {"zero_damaged_pages=on", "zero_damaged_pages"},
                   {"default_transaction_read_only=on", "read-only"}}) {
    server.crash();
    server.start(setting);
    const Finished start = start_on(server.url());
    // A read-only server may be a replica that is about to be promoted.
    EXPECT_EQ(start.exit_code, complaint == "read-only" ? 3 : 2);
    EXPECT_THAT(start.output, HasSubstr(complaint));
  }
}

TEST(DatabaseFailover, APoolerIsRefusedUnlessItKeepsSessions) {
  const PostgresServer server;
  const std::string settings = server.host() + "/pgbouncer.ini";
  std::ofstream(settings) << fmt::format(R"(
[databases]
by_session = host={0} dbname=postgres user=shop pool_mode=session
by_transaction = host={0} dbname=postgres user=shop pool_mode=transaction
[pgbouncer]
unix_socket_dir = {0}
listen_port = 6432
auth_type = any
default_pool_size = 60
{1}
)",
                                         server.host(), geteuid() == 0 ? "user = postgres" : "");
  Process pooler({"/usr/sbin/pgbouncer", settings});
  pooler.await_output("(process up)");
  const std::string through_pooler = server.url() + " port=6432 dbname=";

  const Finished start = start_on(through_pooler + "by_transaction");
  EXPECT_EQ(start.exit_code, 2);
  EXPECT_THAT(start.output, HasSubstr("a pooler shares its sessions"));
  expect_to_ride_out(through_pooler + "by_session", [] {});
}

}  // namespace
}  // namespace ordercast::test
