#include "actors/runtime/limits.hpp"
#include "tests/end_to_end/inspection/inspection_test.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using Debugging = InspectionTest;

TEST_F(Debugging, APausedActorTakesOneMessageAStep) {
  stock("mug", 5);
  must("inventory/mug", "pause");
  auto first = start_order({{"mug", 1}});
  ASSERT_TRUE(comes_to_hold("inventory/mug", 1));
  auto second = start_order({{"mug", 2}});
  ASSERT_TRUE(comes_to_hold("inventory/mug", 2));
  EXPECT_EQ(actor("inventory/mug")["status"], "paused");
  EXPECT_EQ(actor("inventory/mug")["mailbox"], 2);
  must("inventory/mug", "step");
  EXPECT_EQ(first.get().status, 201);
  EXPECT_EQ(level("mug")["reserved"], 1);
  must("inventory/mug", "resume");
  EXPECT_EQ(second.get().status, 201);
  EXPECT_THAT(each(service.read_all("/v1/operator-actions"), "action"),
              ElementsAre("resume", "step", "pause"));
  EXPECT_THAT(service.process().output(), testing::HasSubstr("step of inventory/mug"));
}

TEST_F(Debugging, AnActionNeedsAConfirmationAndMustFitTheActor) {
  stock("mug", 1);
  EXPECT_EQ(service.post("/v1/actors/inventory/mug/actions", {{"action", "pause"}}).status, 422);
  EXPECT_EQ(act("inventory/mug", "pause", {{"seconds", 301}}).status, 422);
  EXPECT_EQ(act("inventory/mug", "step").code(), "action_not_possible");
  EXPECT_EQ(act("journal/main", "pause").code(), "action_not_possible");
  EXPECT_EQ(act("inventory/nope", "pause").status, 404);
  EXPECT_TRUE(service.read_all("/v1/operator-actions").empty());
}

TEST_F(Debugging, APauseEndsWhenItsTimeIsUpOrItHoldsTooMuch) {
  stock("mug", 500);
  must("inventory/mug", "pause", {{"seconds", 1}});
  confirmed({{"mug", 1}});
  must("inventory/mug", "pause", {{"seconds", 300}});
  for (const Response& each : place_together({limits::held_messages, {{"mug", 1}}})) {
    EXPECT_EQ(each.status, 201);
  }
  EXPECT_EQ(actor("inventory/mug")["paused_until"], nullptr);
}

TEST_F(Debugging, OnlyAFewActorsAreWatchedAtOnce) {
  adjust_skus(limits::watched_actors + 1);
  for (std::size_t sku = 0; sku < limits::watched_actors; ++sku) {
    must("inventory/" + std::to_string(sku), "pause");
  }
  const std::string last = "inventory/" + std::to_string(limits::watched_actors);
  EXPECT_EQ(act(last, "trace").code(), "too_many_watched");
  must("inventory/0", "resume");
  must(last, "trace");
}

TEST_F(Debugging, APauseHoldsUpNobodyElse) {
  stock("paused", 5);
  stock("last", 1);
  stock("tea", 5);
  const std::string paused_order = confirmed({{"tea", 1}}, {{"hold_seconds", 2}});
  must("order/" + paused_order, "pause", {{"seconds", 300}});
  confirmed({{"paused", 1}}, {{"hold_seconds", 2}});
  must("inventory/paused", "pause", {{"seconds", 300}});
  auto held = start_order({{"paused", 1}, {"last", 1}}, "key");
  ASSERT_TRUE(comes_to_hold("inventory/paused", 2));

  EXPECT_EQ(place({{"last", 1}}).code(), "out_of_stock");
  EXPECT_EQ(start_order({{"paused", 1}, {"last", 1}}, "key").get().code(), "actor_paused");
  const std::string later = confirmed({{"tea", 1}}, {{"hold_seconds", 1}});
  EXPECT_TRUE(eventually([&] { return order(later)["status"] == "expired"; }));
  EXPECT_EQ(order(paused_order)["status"], "confirmed");

  must("order/" + paused_order, "resume");
  must("inventory/paused", "resume");
  EXPECT_EQ(held.get().status, 201);
  EXPECT_TRUE(eventually([&] { return level("tea")["reserved"] == 0; }));
}

TEST_F(Debugging, WhatAPauseHeldSurvivesACrash) {
  stock("mug", 5);
  must("inventory/mug", "pause");
  auto lost = start_order({{"mug", 1}}, "key");
  ASSERT_TRUE(eventually([&] { return count_of("SELECT count(*) FROM orders") == 1; }));
  service.restart(SIGKILL);
  EXPECT_EQ(lost.get().status, 0);
  EXPECT_EQ(start_order({{"mug", 1}}, "key").get().body["status"], "confirmed");
  EXPECT_EQ(level("mug")["reserved"], 1);
}

TEST_F(Debugging, ASubscriberCanBePaused) {
  stock("mug", 1);
  must("subscriber/ledger", "pause");
  pay(confirmed({{"mug", 1}}));
  ASSERT_TRUE(comes_to_hold("subscriber/ledger", 1));
  EXPECT_TRUE(service.read_all("/v1/ledger/entries").empty());
  must("subscriber/ledger", "resume");
  EXPECT_TRUE(eventually([&] { return service.read_all("/v1/ledger/entries").size() == 1; }));
}

TEST_F(Debugging, ATraceKeepsMoreMessagesWithTheirEvents) {
  stock("mug", 100);
  must("inventory/mug", "trace");
  const std::string after = actor("inventory/mug")["messages"].dump();
  constexpr std::size_t orders = 2 * limits::recent_messages;
  for (std::size_t i = 0; i < orders; ++i) confirmed({{"mug", 1}});
  const std::string path = "/v1/actors/inventory/mug/messages?after=" + after;
  const Json traced = service.read(path)["data"];
  ASSERT_EQ(traced.size(), orders);
  EXPECT_EQ(traced[0]["detail"]["events"][0]["type"], "stock.reserved");
  EXPECT_EQ(traced.back()["detail"]["events"][0]["data"]["reserved"], orders);
  must("inventory/mug", "untrace");
  EXPECT_EQ(service.read(path)["data"].size(), limits::recent_messages);
}

TEST_F(Debugging, AReloadedActorTakesItsStoredState) {
  stock("mug", 1);
  const auto set_on_hand = [&](int from, int to) {
    database.run(
        R"(UPDATE inventory_items SET state = replace(state, '"on_hand":' || $1, '"on_hand":' || $2))",
        from, to);
  };
  set_on_hand(1, 0);
  must("inventory/mug", "reload");
  EXPECT_EQ(place({{"mug", 1}}).code(), "out_of_stock");
  set_on_hand(0, 1);
  ASSERT_TRUE(eventually([&] { return act("inventory/mug", "stop").body["status"] == "stopped"; }));
  confirmed({{"mug", 1}});
}

TEST_F(Debugging, AnErrorThatQuotesHalfACharacterIsParkedLikeAnyOther) {
  stock("mug", 1);
  is_damaged = true;
  database.run("UPDATE inventory_items SET state = 'é'");
  must("inventory/mug", "reload");
  EXPECT_EQ(place({{"mug", 1}}).code(), "reaction_parked");
}

TEST_F(Debugging, AParkedReactionCanBeDiscarded) {
  stock("mug", 1);
  damage_sku("mug");
  place({{"mug", 1}});
  const std::string discards =
      "/v1/parked-reactions/" +
      service.read_all("/v1/parked-reactions").at(0)["id"].get<std::string>() + "/discards";
  EXPECT_EQ(service.post(discards).status, 422);
  EXPECT_EQ(service.post(discards, {{"confirm", true}}).status, 200);
  EXPECT_TRUE(service.read_all("/v1/parked-reactions").empty());
  EXPECT_EQ(service.read_all("/v1/operator-actions").at(0)["target"],
            "inventory/mug: reserve_stock:mug");
}

}  // namespace
}  // namespace ordercast::test
