#include <fstream>

#include "persistence/private_postgres/private_postgres.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class PrivateDatabase : public testing::Test {
 protected:
  pid_t postgres_id() const {
    pid_t id = 0;
    std::ifstream(data + "/postgres/cluster/postmaster.pid") >> id;
    return id;
  }

  TemporaryFolder folder;
  // Longer than a socket's path may be, and below a folder that only its owner may enter.
  std::string data = folder.path() / std::string(100, 'd') / "my data";
};

TEST_F(PrivateDatabase, TheFirstStartPrintsAKeyAndALineThatWorks) {
  const Arguments serve =
      ordercast_command({"serve", "--data-dir", data, "--listen", "127.0.0.1:0"});
  {
    Process first(serve);
    const std::string line = first.await_output(R"(  (curl .*)\n)");
    EXPECT_THAT(run_to_end({"sh", "-c", line}, {"no_proxy=*"}).output,
                HasSubstr(R"("on_hand":10)"));
    EXPECT_EQ(run_to_end(ordercast_command({"audit", "--data-dir", data})).exit_code, 0);
    EXPECT_THAT(run_to_end(serve).output, HasSubstr("another ordercast is using"));
    first.signal(SIGTERM);
    EXPECT_EQ(first.wait(), 0);
  }
  EXPECT_EQ(postgres_id(), 0);
  EXPECT_EQ(run_to_end(ordercast_command({"audit", "--data-dir", data})).exit_code, 0);
  Process second(serve);
  second.await_output("(listening)");
  EXPECT_THAT(second.output(), Not(HasSubstr("oc_")));
}

TEST_F(PrivateDatabase, IsDurableAndHasNoNetworkPort) {
  const RunningService service({"--data-dir", data});
  const PrivatePostgres same(data, PrivatePostgres::IfRunning::join);
  Database database(same.url());
  const auto setting = [&](const char* name) {
    return database.run("SELECT reset_val FROM pg_settings WHERE name = $1", name).at(0).text(0);
  };
  EXPECT_EQ(setting("listen_addresses"), "");
  EXPECT_EQ(setting("fsync"), "on");
  EXPECT_EQ(setting("synchronous_commit"), "on");
}

TEST_F(PrivateDatabase, RecoversWhenEitherProcessOrBothAreKilled) {
  RunningService service({"--data-dir", data});
  int expected = 0;
  const auto add_one = [&] {
    const NamedValues key = idempotency_key();
    Response response{};
    EXPECT_TRUE(eventually([&] {
      response = service.post("/v1/stock/mug/adjustments", {{"delta", 1}}, key);
      return response.status == 201;
    }));
    EXPECT_EQ(response.body["on_hand"], ++expected);
  };
  const auto kill_postgres = [&] {
    ASSERT_GT(postgres_id(), 1);
    kill(postgres_id(), SIGKILL);
  };
  add_one();
  service.restart(SIGKILL);
  add_one();
  const pid_t first_server = postgres_id();
  kill_postgres();
  ASSERT_TRUE(eventually([&] { return postgres_id() > 1 && postgres_id() != first_server; }));
  add_one();
  service.process().signal(SIGSTOP);
  kill_postgres();
  service.restart(SIGKILL);
  add_one();
}

using Starting = ShopTest;

TEST_F(Starting, RefusesANewerSchemaAndABusyPort) {
  const auto complaint = [](const std::string& url, const std::string& listen) {
    const Finished run =
        run_to_end(ordercast_command({"serve", "--database-url", url, "--listen", listen}));
    EXPECT_EQ(run.exit_code, 2);
    return run.output;
  };
  EXPECT_THAT(complaint(database_url, Url(service.address.url).authority), HasSubstr("--listen"));
  database.run("INSERT INTO schema_migrations (version) VALUES (999)");
  EXPECT_THAT(complaint(database_url, "127.0.0.1:0"), HasSubstr("upgrade ordercast"));
  database.run("DELETE FROM schema_migrations WHERE version = 999");
}

TEST_F(Starting, TheSandboxIsOffUnlessAskedFor) {
  const RunningService plain({"--database-url", empty_database()});
  plain.post("/v1/stock/mug/adjustments", {{"delta", 1}});
  const std::string id = plain.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key()).id();
  const Response refused = plain.post("/v1/orders/" + id + "/payments", {{"provider", "sandbox"}});
  EXPECT_EQ(refused.status, 422);
  EXPECT_THAT(refused.body.dump(), HasSubstr("--sandbox-payments"));
}

TEST_F(Starting, AFlagBeatsAVariableWhichBeatsTheFile) {
  const TemporaryFolder folder;
  const std::string config = folder.path() / "ordercast.toml";
  std::ofstream(config) << "database-url = \"" << database_url << "\"\nscope = \"orders\"\n"
                        << "listen = \"127.0.0.1:0\"\n";
  const auto scope_created = [&](const Arguments& flags, const Arguments& variables) {
    Arguments command = ordercast_command({"keys", "create", "--config", config});
    command.append_range(flags);
    return Process(command, variables).await_output(R"(the scope (\w+)\.)");
  };
  EXPECT_EQ(scope_created({}, {}), "orders");
  EXPECT_EQ(scope_created({}, {"ORDERCAST_SCOPE=admin"}), "admin");
  EXPECT_EQ(scope_created({"--scope", "read"}, {"ORDERCAST_SCOPE=admin"}), "read");
  std::ofstream(config, std::ios::app) << "lisen = 1\n";
  EXPECT_THAT(run_to_end(ordercast_command({"audit", "--config", config})).output,
              HasSubstr("lisen"));
}

TEST_F(Starting, SigtermAnswersTheRequestsInProgress) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  auto payment = service.start("POST", "/v1/orders/" + id + "/payments",
                               R"({"provider": "sandbox", "payment_method": "slow"})");
  ASSERT_TRUE(eventually([&] { return order(id)["payment_status"] == "pending"; }));
  service.process().signal(SIGTERM);
  EXPECT_EQ(payment.get().status, 202);
  EXPECT_EQ(service.process().wait(), 0);
  service.restart(SIGTERM);
  EXPECT_TRUE(eventually([&] { return order(id)["payment_status"] == "paid"; }));
}

}  // namespace
}  // namespace ordercast::test
