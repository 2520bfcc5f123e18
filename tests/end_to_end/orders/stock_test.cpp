#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using Stock = ShopTest;

std::ptrdiff_t with_status(const std::vector<Response>& responses, int status) {
  return std::ranges::count(responses, status, &Response::status);
}

TEST_F(Stock, TwentyOrdersForTheLastUnitConfirmOne) {
  stock("last", 1);
  const auto responses = place_together(std::vector<Basket>(20, {{"last", 1}}));
  EXPECT_EQ(with_status(responses, 201), 1);
  EXPECT_EQ(with_status(responses, 409), 19);
  EXPECT_EQ(level("last")["reserved"], 1);
}

TEST_F(Stock, OfTwoOrdersListedInOppositeOrderOneWinsAndTheOtherHoldsNothing) {
  for (int round = 0; round < 20; ++round) {
    const std::string a = "A" + std::to_string(round);
    const std::string b = "B" + std::to_string(round);
    stock(a, 10);
    stock(b, 1);
    EXPECT_EQ(with_status(place_together({{{a, 2}, {b, 1}}, {{b, 1}, {a, 2}}}), 201), 1);
    EXPECT_EQ(level(a)["reserved"], 2);
    EXPECT_EQ(level(b)["reserved"], 1);
  }
}

TEST_F(Stock, AnUnpaidHoldExpiresAcrossARestart) {
  stock("mug", 4);
  const std::string id = confirmed({{"mug", 3}}, {{"hold_seconds", 1}});
  service.restart(SIGKILL);
  ASSERT_TRUE(eventually([&] { return order(id)["status"] == "expired"; }));
  EXPECT_TRUE(eventually([&] { return level("mug")["available"] == 4; }));
  EXPECT_EQ(pay(id).code(), "order_closed");
}

TEST_F(Stock, ADeltaAddsToWhatIsThereAndAStaleCountConflicts) {
  stock("mug", 10);
  const std::string id = confirmed({{"mug", 2}});
  pay(id);
  ship(id);
  const std::string path = "/v1/stock/mug/adjustments";
  const Response stale = service.post(path, {{"set", 15}, {"expected_on_hand", 10}});
  EXPECT_EQ(stale.status, 409);
  EXPECT_EQ(stale.code(), "on_hand_changed");
  EXPECT_EQ(service.post(path, {{"delta", 5}}).body["on_hand"], 13);
  EXPECT_EQ(service.post(path, {{"set", 15}, {"expected_on_hand", 13}}).body["on_hand"], 15);
  EXPECT_EQ(service.post(path, {{"delta", -16}}).code(), "on_hand_out_of_range");
}

TEST_F(Stock, ManyOrdersOverFewSkusNeverOversell) {
  constexpr int skus = 6;
  for (int sku = 0; sku < skus; ++sku) stock(std::to_string(sku), 25);
  std::vector<Basket> baskets;
  baskets.reserve(300);
  for (int i = 0; i < 300; ++i) {
    baskets.push_back(
        {{std::to_string(i % skus), 1 + i % 2}, {std::to_string(i * i / 7 % skus), 1}});
  }
  const auto responses = place_together(baskets);
  std::map<std::string, int> sold;
  for (std::size_t i = 0; i < baskets.size(); ++i) {
    if (responses[i].status != 201) continue;
    for (const auto& [sku, quantity] : baskets[i]) sold[sku] += quantity;
  }
  EXPECT_EQ(with_status(responses, 201) + with_status(responses, 409), 300);
  for (const auto& [sku, quantity] : sold) EXPECT_EQ(level(sku)["reserved"], quantity);
  // Nothing is ever released here, so an order that would fit now was refused wrongly.
  for (std::size_t i = 0; i < baskets.size(); ++i) {
    if (responses[i].status == 409) {
      EXPECT_EQ(place(baskets[i]).status, 409);
    }
  }
}

}  // namespace
}  // namespace ordercast::test
