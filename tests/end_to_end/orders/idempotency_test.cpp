#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

class Idempotency : public ShopTest {
 protected:
  void SetUp() override { stock("mug", 5); }

  Response place_under(const std::string& key, int quantity = 1) const {
    return service.post("/v1/orders", order_of({{"mug", quantity}}), idempotency_key(key));
  }
};

TEST_F(Idempotency, AnOrderNeedsAKey) {
  const Response response = service.post("/v1/orders", order_of({{"mug", 1}}));
  EXPECT_EQ(response.status, 400);
  EXPECT_EQ(response.code(), "idempotency_key_required");
  EXPECT_EQ(place_under(std::string(256, 'k')).code(), "idempotency_key_invalid");
}

TEST_F(Idempotency, ARepeatGetsTheFirstAnswerWhateverHappenedSince) {
  const Response first = place_under("k");
  EXPECT_EQ(first.header("Idempotent-Replayed"), "");
  cancel(first.id());
  service.restart(SIGKILL);
  const Response repeat =
      service.start("POST", "/v1/orders", order_of({{"mug", 1}}).dump(4), idempotency_key("\"k\""))
          .get();
  EXPECT_EQ(repeat.status, 201);
  EXPECT_EQ(repeat.body, first.body);
  EXPECT_EQ(repeat.header("Idempotent-Replayed"), "true");
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), 1);
}

TEST_F(Idempotency, RepeatsInFlightShareOneOrder) {
  std::vector<std::future<Response>> pending(50);
  for (auto& each : pending) {
    each = service.start("POST", "/v1/orders", order_of({{"mug", 1}}).dump(), idempotency_key("k"));
  }
  std::set<std::string> ids;
  int replayed = 0;
  for (auto& each : pending) {
    const Response response = each.get();
    ids.insert(response.id());
    replayed += int(response.header("Idempotent-Replayed") == "true");
  }
  EXPECT_EQ(ids.size(), 1);
  EXPECT_EQ(replayed, 49);
  EXPECT_EQ(level("mug")["reserved"], 1);
}

TEST_F(Idempotency, ARefusalIsAnAnswerToo) {
  const Response refused = place_under("k", 6);
  stock("mug", 5);
  EXPECT_EQ(place_under("k", 6).body, refused.body);
}

TEST_F(Idempotency, AKeyServesOneRequestOnly) {
  place_under("k");
  EXPECT_EQ(place_under("k", 2).code(), "idempotency_key_reused");
  const auto adjust = [&](const std::string& sku) {
    return service.post("/v1/stock/" + sku + "/adjustments", {{"delta", 1}}, idempotency_key("a"));
  };
  EXPECT_EQ(adjust("mug").body["on_hand"], 6);
  EXPECT_EQ(adjust("mug").body["on_hand"], 6);
  EXPECT_EQ(adjust("tea").status, 422);
}

TEST_F(Idempotency, AnInvalidRequestDoesNotUseUpItsKey) {
  EXPECT_EQ(place_under("k", 0).status, 422);
  EXPECT_EQ(place_under("k").status, 201);
}

TEST_F(Idempotency, KeysAreKeptSevenDays) {
  const std::string first = place_under("k").id();
  EXPECT_EQ(
      count_of("SELECT round(extract(epoch FROM expires_at - now()) / 3600) FROM idempotency_keys"),
      7 * 24);
  database.run("UPDATE idempotency_keys SET expires_at = now()");
  ASSERT_TRUE(eventually([&] { return count_of("SELECT count(*) FROM idempotency_keys") == 0; }));
  EXPECT_NE(place_under("k").id(), first);
}

}  // namespace
}  // namespace ordercast::test
