#include <fstream>

#include "tests/cassandra/cassandra_test.hpp"

// On one node that wants a password and TLS, and that these tests may kill.
namespace ordercast::test {
namespace {

std::string in_certificates(const std::string& file) {
  return secure_getenv("TEST_CERTIFICATES") + ('/' + file);
}

// The role and password are those that a new node has.
Arguments credentials(const std::string& password = "cassandra",
                      const std::string& trusted = "node") {
  const std::string password_file = in_certificates("password" + std::to_string(password.size()));
  std::ofstream(password_file) << "\xef\xbb\xbf" << password << "\r\n";
  return {"--cassandra-user",
          "cassandra",
          "--cassandra-password-file",
          password_file,
          "--cassandra-ca-file",
          in_certificates(trusted + ".crt"),
          "--cassandra-certificate-file",
          in_certificates("node.crt"),
          "--cassandra-key-file",
          in_certificates("node.key")};
}

class GuardedNode : public CassandraTest {
 protected:
  // So long that only an interrupt can end a wait.
  GuardedNode() : CassandraTest(credentials() + Arguments{"--cassandra-timeout", "600"}) {
    stock("mug", 100);
  }

  // A node makes its first role a moment after it starts to listen.
  void declare_sales() const {
    const Json sales = R"({
      "columns": {"sku": "text", "order_id": "uuid"}, "partition_key": ["sku"],
      "clustering": [{"column": "order_id"}], "store": "cassandra",
      "feeds": [{"event": "order.placed",
                 "columns": {"sku": "/data/lines/0/sku", "order_id": "/subject"}}]})"_json;
    ASSERT_TRUE(eventually([&] { return declare("sales", sales).status == 201; }))
        << declare("sales", sales);
  }

  void expect_the_other_feeds_to_keep_up() const {
    EXPECT_TRUE(
        eventually([&] { return table_named("order_history_by_customer")["feed"]["lag"] == 0; }));
    EXPECT_GT(table_named("sales")["feed"]["lag"], 0);
  }

  // All that a service with these options says when it is asked for a table.
  std::string refusal_with(const Arguments& options) const {
    RunningService other(Arguments{"--database-url", database_url} + naming_the_cluster(options));
    const Response response = other.send("PUT", "/v1/tables/refused", readings);
    EXPECT_EQ(response.status, 503) << response;
    return response.text + other.process().output();
  }
};

TEST_F(GuardedNode, AWrongPasswordCertificateOrDataCentreIsNamedAndNoPasswordShows) {
  using testing::HasSubstr;
  declare_sales();
  const std::string wrong = "not-the-password";
  EXPECT_THAT(refusal_with(credentials(wrong)),
              testing::AllOf(HasSubstr("incorrect"), testing::Not(HasSubstr(wrong))));
  EXPECT_THAT(refusal_with(credentials("cassandra", "stranger")),
              HasSubstr("certificate verify failed"));
  EXPECT_THAT(refusal_with(credentials() + Arguments{"--cassandra-datacenter", "moon"}),
              HasSubstr("local one of: datacenter1"));
}

TEST_F(GuardedNode, AHungNodeHoldsUpNeitherOrdersNorOtherTablesNorAShutdown) {
  declare_sales();
  {
    const HungNode hung(1);
    for (int i = 0; i < 2; ++i) {
      confirmed({{"mug", 1}});
      expect_the_other_feeds_to_keep_up();
    }
    service.process().signal(SIGTERM);
    service.process().await_output("(ordercast is stopping)");
    EXPECT_EQ(service.process().wait(), 0);
  }
  service.restart(0);
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(rows_of("sales", {{"sku", "mug"}}).size(), 2);
}

TEST_F(GuardedNode, WithCassandraDownTheServiceStartsOrdersGoOnAndFeedsCatchUpLater) {
  declare_sales();
  ASSERT_EQ(run_to_end(move_command("stock_movements_by_sku")).exit_code, 0);
  const Json query{{"key", {{"sku", "mug"}}}};

  cluster({"kill", "1"});
  Json placed = Json::array();
  for (const bool restarts : {true, false}) {
    placed.push_back(confirmed({{"mug", 1}}));
    expect_the_other_feeds_to_keep_up();
    EXPECT_EQ(post_to("sales", "query", query).code(), "table_store_unavailable");
    if (restarts) service.restart(SIGTERM);
  }

  cluster({"start"});
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(each_of(rows_of("sales", query["key"]), "order_id"), placed);
}

}  // namespace
}  // namespace ordercast::test
