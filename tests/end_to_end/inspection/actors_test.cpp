#include <random>

#include "tests/end_to_end/inspection/inspection_test.hpp"

namespace ordercast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using Actors = InspectionTest;

TEST_F(Actors, EveryKindIsListedAndCanBeSearchedAndSorted) {
  stock("Mug", 5);
  stock("tea", 5);
  for (int i = 0; i < 3; ++i) confirmed({{"tea", 1}});
  EXPECT_THAT(each(service.read_all("/v1/actors?sort=id"), "kind"),
              IsSupersetOf({"order", "inventory", "journal", "committer", "directory", "subscriber",
                            "table_feeder", "webhook_dispatcher", "watchman"}));
  const Json first = service.read("/v1/actors?kind=inventory&sort=rate&limit=1");
  EXPECT_THAT(each(first["data"], "id"), ElementsAre("tea"));
  EXPECT_EQ(first["total"], 2);
  const std::string rest =
      "/v1/actors?kind=inventory&cursor=" + first["next_cursor"].get<std::string>();
  EXPECT_THAT(each(service.read(rest)["data"], "id"), ElementsAre("Mug"));
  EXPECT_THAT(each(service.read("/v1/actors?search=mU")["data"], "id"), ElementsAre("Mug"));
  EXPECT_THAT(service.get("/v1/actors?kind=nope").text, HasSubstr("inventory"));
  EXPECT_EQ(service.get("/v1/actors/order/not-an-id").status, 404);
  EXPECT_EQ(service.get("/v1/actors/inventory/nope").status, 404);
}

TEST_F(Actors, AnActorShowsItsStateAndWhoSentItWhat) {
  stock("mug", 5);
  const std::string id = confirmed({{"mug", 2}});
  const Json mug = actor("inventory/mug");
  EXPECT_EQ(mug["version"], 2);
  EXPECT_EQ(mug["state"]["locations"][0]["reserved"], 2);
  EXPECT_EQ(mug["uncommitted"], nullptr);
  const Json latest = mug["recent_messages"][0];
  EXPECT_EQ(latest["message"], "ReserveStock");
  EXPECT_EQ(latest["sender"], (Json{{"kind", "order"}, {"id", id}}));
  EXPECT_GT(latest["duration_us"], 0);
  EXPECT_EQ(ship(id).status, 409);
  EXPECT_EQ(actor("order/" + id)["recent_messages"][0]["outcome"], "order_not_paid");
}

TEST_F(Actors, AStoppedAggregateCanBeFoundAndOpened) {
  stock("mug", 5);
  const std::string id = confirmed({{"mug", 1}});
  service.restart(SIGTERM);
  EXPECT_EQ(service.read("/v1/actors?kind=order")["total"], 0);
  const auto stored =
      service.read_all("/v1/actors?kind=order&stored=true&search=" + id.substr(0, 10));
  EXPECT_THAT(each(stored, "id"), ElementsAre(id));
  EXPECT_EQ(actor("order/" + id)["status"], "stopped");
  EXPECT_EQ(actor("order/" + id)["state"]["status"], "confirmed");
}

TEST_F(Actors, AStuckActorCanBeInspectedAndWhatIsUncommittedIsToldApart) {
  stock("mug", 5);
  Database blocker(database_url);
  blocker.run_script("BEGIN; LOCK TABLE outbox IN SHARE MODE");
  auto placed = start_order({{"mug", 2}});
  ASSERT_TRUE(eventually([&] {
    return actor("committer/main")["mailbox"] > 0 &&
           actor("inventory/mug")["uncommitted"] != nullptr;
  }));
  EXPECT_EQ(actor("committer/main")["status"], "busy");
  EXPECT_EQ(actor("committer/main")["current_message"]["message"], "CommitGathered");
  const Json mug = actor("inventory/mug");
  EXPECT_EQ(mug["version"], 1);
  EXPECT_EQ(mug["state"]["locations"][0]["reserved"], 0);
  EXPECT_EQ(mug["uncommitted"], R"({"version": 2, "changes": [
    {"pointer": "/locations/0/reserved", "before": 0, "after": 2}]})"_json);
  blocker.run_script("COMMIT");
  EXPECT_EQ(placed.get().status, 201);
}

TEST_F(Actors, AFailingActorShowsItsErrorAndRestarts) {
  stock("mug", 5);
  damage_sku("mug");
  EXPECT_EQ(place({{"mug", 1}}).code(), "reaction_parked");
  const Json mug = actor("inventory/mug");
  EXPECT_EQ(mug["restarts"], 3);
  EXPECT_THAT(mug["last_error"]["text"].get<std::string>(), HasSubstr("sku"));
  EXPECT_EQ(mug["state"], nullptr);
  EXPECT_NE(mug["damage"], nullptr);
  EXPECT_EQ(mug["parked_reactions"].size(), 1);
  EXPECT_EQ(service.read("/v1/actors?sort=restarts")["data"][0]["id"], "mug");
}

TEST_F(Actors, AnEarlierVersionComesWithItsEventAndDifference) {
  stock("mug", 5);
  const std::string id = confirmed({{"mug", 1}});
  const std::string payment = pay(id, "ok").id();
  const Json second = service.read("/v1/actors/order/" + id + "/versions/2");
  EXPECT_EQ(second["event"]["type"], "order.confirmed");
  EXPECT_EQ(second["state"]["payment_status"], "unpaid");
  EXPECT_THAT(
      second["changes"],
      Contains(R"({"pointer": "/status", "before": "pending", "after": "confirmed"})"_json));
  EXPECT_THAT(each(second["changes"], "pointer"), Contains("/holds/0"));
  for (const std::string& name : {"order/" + id, "payment/" + payment}) {
    const Json now = actor(name);
    const std::string versions = "/v1/actors/" + name + "/versions/";
    EXPECT_EQ(service.read(versions + now["version"].dump())["state"], now["state"]);
    EXPECT_EQ(service.get(versions + std::to_string(now["version"].get<int>() + 1)).status, 404);
  }
}

TEST_F(Actors, EveryVersionOfASkuReadsAsItWasSeenThen) {
  std::minstd_rand random(6);
  for (const std::string sku : {"one-place", "three-places"}) {
    const std::string stock_path = "/v1/stock/" + sku;
    std::map<int, Json> seen;
    std::vector<std::string> orders;
    for (int step = 0; step < 40; ++step) {
      const int choice = step == 0 ? 0 : int(random() % 8);
      const std::string location(1, char('a' + (sku == "one-place" ? 0 : random() % 3)));
      if (choice < 2) {
        service.post(stock_path + "/adjustments", {{"delta", 3}, {"location", location}});
      } else if (choice == 2) {
        const Json policy{{"low_stock_threshold", random() % 4}, {"location_priority", {location}}};
        ASSERT_LT(service.send("PUT", stock_path + "/policy", policy).status, 300);
      } else if (choice == 3 && !orders.empty()) {
        cancel(orders[random() % orders.size()]);
      } else if (const Response placed = place({{sku, 1 + random() % 3}}); placed.status == 201) {
        orders.push_back(placed.id());
      }
      const Json now = actor("inventory/" + sku);
      seen[now["version"]] = now["state"];
    }
    for (const auto& [version, state] : seen) {
      const Json past =
          service.read("/v1/actors/inventory/" + sku + "/versions/" + std::to_string(version));
      EXPECT_EQ(past["state"], state) << sku << " at " << version;
      if (!seen.contains(version - 1)) continue;
      EXPECT_EQ(past["changes"].size(), Json::diff(seen[version - 1], state).size()) << version;
    }
  }
}

TEST_F(Actors, TheTerminalShowsTheSame) {
  ASSERT_EQ(service.post("/v1/stock/tea%20pot/adjustments", {{"delta", 7}}).status, 201);
  const auto run = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"actors", "--url", service.address.url});
    return run_to_end(ordercast_command(arguments), {"ORDERCAST_API_KEY=" + admin_key});
  };
  EXPECT_THAT(run({}).output, testing::AllOf(HasSubstr("tea pot"), HasSubstr("journal")));
  EXPECT_THAT(run({"inventory", "tea pot"}).output,
              testing::AllOf(HasSubstr("\"on_hand\": 7"), HasSubstr("AdjustStock")));
  EXPECT_EQ(Json::parse(run({"inventory", "--json"}).output)["total"], 1);
  EXPECT_EQ(run({"inventory", "nope"}).exit_code, 2);
}

}  // namespace
}  // namespace ordercast::test
