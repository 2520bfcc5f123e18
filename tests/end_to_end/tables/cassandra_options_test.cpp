#include "tests/end_to_end/tables/table_test.hpp"

namespace ordercast::test {
namespace {

TEST(CassandraOptions, AMistakeIsNamedBeforeAnythingStartsAndRepeatsNoPassword) {
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{"--cassandra", "admin:s3cret@127.0.0.1"}, "without a scheme or credentials"},
      {{"--cassandra", "127.0.0.1:port"}, "HOST[:PORT]"},
      {{"--cassandra-keyspace", "a\"; DROP"}, "--cassandra-keyspace must be named"},
      {{"--cassandra-replication-factor", "1.5"}, "whole number"},
      {{"--cassandra-user", "admin"}, "ORDERCAST_CASSANDRA_PASSWORD"},
      {{"--cassandra-ca-file", "/nonexistent.pem"}, "cannot be read"},
      {{"--cassandra-key-file", "key.pem"}, "go together"},
      {{"--cassandra-timeout", "0"}, "from 1 to 600"}};
  for (auto [arguments, words] : mistakes) {
    arguments.insert(arguments.begin(), {"tables", "move", "sales"});
    const Finished refused =
        run_to_end(ordercast_command(arguments), {"ORDERCAST_CASSANDRA=127.0.0.1"});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.output, testing::HasSubstr(words));
    EXPECT_THAT(refused.output, testing::Not(testing::HasSubstr("s3cret")));
  }
}

}  // namespace
}  // namespace ordercast::test
