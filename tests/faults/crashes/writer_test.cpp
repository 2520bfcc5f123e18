#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using Writer = ShopTest;

const Json confirmation{{"confirm", true}};

TEST_F(Writer, AFailedCommitIsForgottenEverywhere) {
  stock("mug", 1);
  database.run_script("ALTER TABLE orders ADD CONSTRAINT disk_is_full CHECK (false)");
  const auto send = [&] {
    return service.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key("k"));
  };
  const Response failed = send();
  EXPECT_EQ(failed.status, 503);
  EXPECT_EQ(failed.header("Retry-After"), "1");
  EXPECT_EQ(count_of("SELECT count(*) FROM outbox"), 1);
  database.run_script("ALTER TABLE orders DROP CONSTRAINT disk_is_full");
  // The unit that the failed attempt held in memory is free again.
  EXPECT_TRUE(eventually([&] { return send().status == 201; }));
}

TEST_F(Writer, AFencedWriterCommitsNothing) {
  stock("mug", 1);
  // The new epoch becomes visible only while the old writer's commit is already under way.
  Database rival(database_url);
  rival.run_script("BEGIN; UPDATE journal SET epoch = epoch + 1");
  auto attempt =
      service.start("POST", "/v1/orders", order_of({{"mug", 1}}).dump(), idempotency_key());
  ASSERT_TRUE(
      eventually([&] { return count_of("SELECT count(*) FROM pg_locks WHERE NOT granted") > 0; }));
  rival.run_script("COMMIT");
  EXPECT_EQ(attempt.get().status, 503);
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), 0);
}

class Damage : public ShopTest {
 protected:
  // Damages the stored state of an aggregate that is not in memory; the result mends it.
  std::function<void()> damage(const std::string& table, const std::string& id) {
    const std::string where = " WHERE id::text = $1";
    const std::string sound = database.run("SELECT state FROM " + table + where, id)[0].text(0);
    const auto set = [=, this](const std::string& state) {
      database.run("UPDATE " + table + " SET state = $2" + where, id, state);
    };
    set("{}");
    service.restart(SIGKILL);
    return [=] { set(sound); };
  }

  std::vector<Json> parked() const { return service.read_all("/v1/parked-reactions"); }
  std::string retry_path() const {
    return "/v1/parked-reactions/" + parked().at(0)["id"].get<std::string>() + "/retries";
  }
};

TEST_F(Damage, AReactionThatKeepsFailingIsParkedAndCanBeRetried) {
  stock("mug", 5);
  stock("tea", 5);
  const auto mend = damage("inventory_items", "mug");
  const auto send = [&] {
    return service.post("/v1/orders", order_of({{"mug", 1}}), idempotency_key("k"));
  };
  EXPECT_EQ(send().code(), "reaction_parked");
  EXPECT_EQ(send().code(), "reaction_parked");
  confirmed({{"tea", 1}});
  ASSERT_EQ(parked().size(), 1);
  EXPECT_EQ(parked()[0]["handler"], "reserve_stock:mug");
  EXPECT_THAT(audit().output, testing::HasSubstr("reserve_stock:mug"));
  const std::string path = retry_path();
  EXPECT_EQ(service.post(path, confirmation).status, 500);

  mend();
  auto one = service.start("POST", path, confirmation.dump());
  auto another = service.start("POST", path, confirmation.dump());
  EXPECT_EQ(std::min(one.get().status, another.get().status), 200);
  EXPECT_TRUE(parked().empty());
  EXPECT_EQ(send().body["status"], "confirmed");
  EXPECT_EQ(level("mug")["reserved"], 1);
}

TEST_F(Damage, OneDamagedOrderDoesNotStopOthersExpiring) {
  stock("mug", 3);
  const std::string broken = confirmed({{"mug", 1}}, {{"hold_seconds", 3}});
  const auto mend = damage("orders", broken);
  for (int i = 0; i < 2; ++i) confirmed({{"mug", 1}}, {{"hold_seconds", 3}});
  ASSERT_TRUE(eventually([&] { return level("mug")["available"] == 2; }));
  ASSERT_EQ(parked().size(), 1);
  EXPECT_EQ(parked()[0]["aggregate_id"], broken);
  mend();
  EXPECT_EQ(service.post(retry_path(), confirmation).status, 200);
  EXPECT_EQ(level("mug")["available"], 3);
}

}  // namespace
}  // namespace ordercast::test
