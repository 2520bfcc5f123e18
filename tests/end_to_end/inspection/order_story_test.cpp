#include "tests/end_to_end/inspection/inspection_test.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OrderStory : public InspectionTest {
 protected:
  std::atomic<int> failures_left = 1;

  Json waterfall(const std::string& id) const {
    return service.read("/v1/orders/" + id + "/waterfall");
  }
  std::vector<Json> waits_of(const std::string& id) const {
    return each(waterfall(id)["waiting_for"], "code");
  }
  std::string first_wait_of(const std::string& id) const {
    return waterfall(id)["waiting_for"].at(0)["text"];
  }

  // Each span of the type, as the labels from its request down to it.
  std::vector<std::string> chains_to(const std::string& type, const std::string& id) const {
    std::map<Json, std::string> chains;
    std::vector<std::string> found;
    const Json story = waterfall(id);
    for (const Json& span : story["spans"]) {
      const std::string above =
          span["parent_id"].is_null() ? "" : chains.at(span["parent_id"]) + " > ";
      chains[span["id"]] = above + span["label"].get<std::string>();
      if (span["type"] == type) found.push_back(chains[span["id"]]);
    }
    return found;
  }
};

TEST_F(OrderStory, TheWaterfallLeadsFromTheRequestToEachWebhookAttempt) {
  stock("mug", 5);
  stock("tea", 5);
  subscribe({{"event_types", {"order.confirmed"}},
             {"description", "ERP"},
             {"retry_schedule_seconds", {1}}});
  receiver.behave(
      [this](const Received&) { return HttpResponse{failures_left-- > 0 ? 500 : 204}; });
  const std::string id = confirmed({{"mug", 1}, {"tea", 1}});
  const std::string other = confirmed({{"mug", 1}});
  cancel(id);

  const std::string confirmation =
      "Place the order > order.placed > stock.reserved > order.confirmed";
  EXPECT_THAT(
      chains_to("event", id),
      testing::IsSupersetOf({confirmation, std::string("Cancel > order.cancelled > stock.released"),
                             std::string("Cancel > order.cancelled > stock.released")}));
  EXPECT_THAT(chains_to("commit", id),
              testing::IsSupersetOf({"Place the order > Commit", "Cancel > Commit"}));
  ASSERT_TRUE(eventually(
      [&] { return chains_to("attempt", id).size() + chains_to("attempt", other).size() == 3; }));
  EXPECT_THAT(chains_to("attempt", id),
              testing::AllOf(testing::Not(IsEmpty()), testing::Each(confirmation + " > ERP")));
}

TEST_F(OrderStory, ItSaysWhatEachStageWaitsFor) {
  stock("mug", 5);
  const std::string id = confirmed({{"mug", 1}});
  EXPECT_THAT(waits_of(id), ElementsAre("awaiting_payment"));
  pay(id, "declined");
  EXPECT_THAT(first_wait_of(id), HasSubstr("declined: card_declined"));
  EXPECT_THAT(chains_to("event", id),
              testing::Contains(testing::EndsWith("payment.call_queued > payment.declined")));
  auto slow = service.start("POST", "/v1/orders/" + id + "/payments",
                            R"({"provider": "sandbox", "payment_method": "slow"})");
  EXPECT_TRUE(eventually([&] { return waits_of(id) == std::vector<Json>{"awaiting_provider"}; }));
  EXPECT_TRUE(eventually([&] { return waits_of(id) == std::vector<Json>{"awaiting_shipment"}; }));
  EXPECT_LT(slow.get().status, 300);
  ship(id);
  EXPECT_THAT(waits_of(id), ElementsAre("awaiting_delivery"));
  const std::string other = confirmed({{"mug", 1}});
  cancel(other);
  EXPECT_THAT(waits_of(other), IsEmpty());
}

TEST_F(OrderStory, ItNamesWhatHoldsAnOrderUp) {
  stock("mug", 5);
  stock("tea", 5);
  const auto newest = [&] {
    return service.read("/v1/orders")["data"].at(0)["id"].get<std::string>();
  };
  must("inventory/mug", "pause");
  auto held = start_order({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return count_of("SELECT count(*) FROM orders") == 1; }));
  EXPECT_THAT(waits_of(newest()), ElementsAre("actor_paused", "awaiting_stock"));
  must("inventory/mug", "resume");
  held.get();

  damage_sku("tea");
  place({{"tea", 1}});
  EXPECT_THAT(first_wait_of(newest()), HasSubstr("reserve_stock keeps failing at inventory tea"));
  EXPECT_THAT(chains_to("parked", newest()),
              ElementsAre("Place the order > order.placed > reserve_stock:tea"));

  subscribe({{"event_types", {"order.*"}}, {"retry_schedule_seconds", Json::array()}});
  receiver.answer_all_with(500);
  const std::string id = confirmed({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return waits_of(id).at(0) == "dead_letter"; }));
  EXPECT_THAT(first_wait_of(id), testing::AllOf(HasSubstr("order.placed has not reached 127.0.0.3"),
                                                testing::Not(HasSubstr("/hook"))));
}

TEST_F(OrderStory, OneSearchTakesAnyIdSkuOrReference) {
  stock("mug-large", 5);
  const std::string id =
      service
          .post("/v1/orders", order_of({{"mug-large", 1}}, {{"reference", "R-17"}}),
                idempotency_key("cart-9"))
          .id();
  const std::string payment = pay(id).id();
  const Json event = service.read("/v1/orders/" + id + "/events")["data"][0];
  const auto found = [&](const std::string& text) {
    return each(service.read("/v1/search?q=" + text)["data"], "id");
  };
  for (const std::string& text : std::vector<std::string>{id, "%20R-17%20", "c1", "cart-9",
                                                          event["id"], event["correlationid"]}) {
    EXPECT_THAT(found(text), ElementsAre(id)) << text;
  }
  EXPECT_THAT(found(payment), ElementsAre(payment));
  EXPECT_THAT(found("mug"), ElementsAre("mug-large"));
  for (const char* text : {"%25", "'", "ffffffff-ffff-7fff-bfff-ffffffffffff"})
    EXPECT_THAT(found(text), IsEmpty());
  EXPECT_EQ(service.get("/v1/search?q=%00").status, 422);
}

}  // namespace
}  // namespace ordercast::test
