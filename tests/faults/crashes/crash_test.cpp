#include <atomic>
#include <thread>

#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

// Shoppers keep ordering while the test does harm, and retry as the docs tell them to.
class UnderLoad : public ShopTest {
 protected:
  static constexpr int units = 1'000'000;

  void SetUp() override {
    for (const char* sku : {"hot", "0", "1", "2"}) stock(sku, units);
  }

  void while_shopping(const std::function<void()>& harm, int times) {
    std::vector<std::jthread> shoppers(16);
    for (auto& shopper : shoppers) {
      shopper = std::jthread([this](const std::stop_token& stop) {
        for (int i = 0; i < 5'000 && !stop.stop_requested(); ++i) shop(i);
      });
    }
    for (int i = 0; i <= times; ++i) {
      const int goal = placed_ + 60;
      ASSERT_TRUE(eventually([&] { return placed_ >= goal; }));
      if (i < times) harm();
    }
    shoppers.clear();
    expect_each_once();
  }

 private:
  Response until_answered(const std::string& path, const Json& body) const {
    const NamedValues key = idempotency_key();
    Response response{};
    EXPECT_TRUE(eventually([&] {
      response = service.post(path, body, key);
      return response.status != 0 && response.status != 503;
    }));
    EXPECT_EQ(response.status, 201) << path << ' ' << response;
    return response;
  }

  void shop(int turn) {
    const Response placed =
        until_answered("/v1/orders", order_of({{"hot", 1}, {std::to_string(turn % 3), 2}}));
    if (placed.status != 201) return;
    ++placed_;
    const std::string path = "/v1/orders/" + placed.id();
    until_answered(path + "/payments", {{"provider", "manual"}});
    until_answered(path + (turn % 2 == 0 ? "/shipments" : "/cancellations"), Json::object());
    shipped_ += int(turn % 2 == 0);
  }

  void expect_each_once() {
    EXPECT_TRUE(readers_catch_up());
    EXPECT_EQ(count_of("SELECT count(*) FROM orders"), placed_);
    EXPECT_EQ(count_of("SELECT count(*) FROM payments"), placed_);
    EXPECT_EQ(count_of("SELECT count(*) FROM orders WHERE status = 'shipped'"), shipped_);
    EXPECT_EQ(count_of("SELECT count(*) FROM processed_events"), 0);
    // An answer comes from memory, and a read from the database.
    Json in_memory = service.post("/v1/stock/hot/adjustments", {{"delta", 0}}).body;
    EXPECT_EQ(in_memory, level("hot"));
    EXPECT_EQ(in_memory["on_hand"], units - shipped_);
    EXPECT_EQ(in_memory["reserved"], 0);
  }

  std::atomic<int> placed_ = 0;
  std::atomic<int> shipped_ = 0;
};

TEST_F(UnderLoad, KillingTheServiceLosesAndDoublesNothing) {
  while_shopping([&] { service.restart(SIGKILL); }, 8);
}

TEST_F(UnderLoad, StoppingTheServiceLosesAndDoublesNothing) {
  while_shopping([&] { service.restart(SIGTERM); }, 3);
}

TEST_F(UnderLoad, CuttingItsConnectionsLosesAndDoublesNothing) {
  while_shopping(
      [&] {
        database.run(R"sql(
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE datname = current_database() AND pid <> pg_backend_pid()
            AND backend_type = 'client backend')sql");
      },
      5);
}

TEST_F(UnderLoad, TheAuditIsCleanAtAnyMoment) {
  while_shopping([&] { EXPECT_EQ(audit().exit_code, 0); }, 3);
}

}  // namespace
}  // namespace ordercast::test
