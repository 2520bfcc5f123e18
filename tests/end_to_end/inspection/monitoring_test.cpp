#include <fstream>

#include "tests/end_to_end/inspection/inspection_test.hpp"
#include "tests/support/paths.hpp"

namespace ordercast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Monitoring : public InspectionTest {
 protected:
  Json rows_of(const std::string& table, const Json& key) const {
    return service.post("/v1/tables/" + table + "/query", {{"key", key}}).body.at("data");
  }
};

TEST_F(Monitoring, TheOverviewAndTheMapFollowTheOrders) {
  stock("mug", 100'000);
  const auto is_busy = [](const Json& sample) {
    return sample["orders"] > 0 && sample["latency_p50_ms"] > 0 && sample["events_per_commit"] > 0;
  };
  ASSERT_TRUE(eventually([&] {
    confirmed({{"mug", 1}});
    return std::ranges::any_of(service.read("/v1/overview")["data"], is_busy);
  }));
  const Json map = service.read("/v1/topology");
  std::set<std::string> live_arrows;
  for (const char* list : {"subscriptions", "messages"}) {
    for (const Json& arrow : map[list]) {
      if (arrow["rate"] > 0)
        live_arrows.insert(arrow["from"].get<std::string>() + ">" + arrow["to"].get<std::string>());
    }
  }
  EXPECT_THAT(live_arrows, testing::IsSupersetOf({"order>inventory", "inventory>order",
                                                  "outside>front_desk", "journal>committer"}));
  EXPECT_THAT(live_arrows, Not(Contains("order>payment")));
}

TEST_F(Monitoring, ADeadLetterRaisesAnAlarmThatIsPublishedAndCleared) {
  Receiver pager;
  service.post("/v1/webhook-endpoints", {{"url", pager.url()}, {"event_types", {"alarm.*"}}});
  subscribe({{"event_types", {"stock.*"}}, {"retry_schedule_seconds", Json::array()}});
  receiver.answer_all_with(500);
  stock("mug", 1);
  ASSERT_TRUE(pager.accepts(1));
  EXPECT_EQ(pager.accepted()[0]["data"]["subject"], endpoint()["id"]);
  EXPECT_THAT(each(service.read_all("/v1/alarms"), "kind"), ElementsAre("dead_letter"));

  receiver.answer_all_with(204);
  service.post(path + "/replays", {{"dead_letters", true}});
  ASSERT_TRUE(pager.accepts(2));
  EXPECT_TRUE(service.read_all("/v1/alarms").empty());
  ASSERT_TRUE(readers_catch_up());
  EXPECT_THAT(each(rows_of("alarms_by_kind", {{"kind", "dead_letter"}}), "type"),
              ElementsAre("alarm.cleared", "alarm.raised"));
}

TEST_F(Monitoring, ARestartLoopRaisesAnAlarmAndItsTracesOutliveTheProcess) {
  stock("mug", 1);
  stock("tea", 1);
  const std::string id = confirmed({{"tea", 1}});
  damage_sku("mug");
  for (int i = 0; i < 2; ++i) place({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return !service.read_all("/v1/alarms").empty(); }));
  EXPECT_EQ(service.read_all("/v1/alarms")[0]["id"], "restart_loop:inventory");
  ASSERT_TRUE(eventually([&] {
    const Json states = rows_of("actor_state_by_kind", {{"kind", "inventory"}});
    return !states.empty() && states[0]["restarts"] == 6 &&
           actor("historian/main")["status"] == "idle";
  }));

  service.restart(SIGKILL);
  EXPECT_THAT(
      rows_of("actor_state_by_kind", {{"kind", "inventory"}})[0]["last_error"].get<std::string>(),
      HasSubstr("sku"));
  EXPECT_EQ(rows_of("actor_telemetry_by_kind", {{"kind", "inventory"}}).at(0)["restarts"], 6);
  EXPECT_GT(rows_of("service_telemetry", {{"role", "writer"}}).back()["commits"], 0);
  EXPECT_THAT(each(service.read("/v1/orders/" + id + "/waterfall")["spans"], "type"),
              Contains("commit"));
}

TEST_F(Monitoring, PrometheusAcceptsTheMetrics) {
  stock("mug", 2);
  confirmed({{"mug", 1}});
  confirmed({{"mug", 1}});
  const std::string text = service.get("/metrics").text;
  EXPECT_THAT(text, HasSubstr("ordercast_events_total{type=\"order.confirmed\"} 2\n"));
  EXPECT_THAT(text, HasSubstr("_seconds_count{method=\"POST\",route=\"/v1/orders\"} 2\n"));
  const TemporaryFolder folder;
  const std::string file = std::string(folder.path()) + "/metrics";
  std::ofstream(file) << text;
  const Finished check = run_to_end(
      {"sh", "-c", R"("$0" check metrics <"$1")", source_path("build/tools/promtool"), file});
  EXPECT_EQ(check.exit_code, 0) << check.output;
}

class Logs : public ShopTest {
 protected:
  Logs() : ShopTest({"--log-level", "debug"}) {}
};

TEST_F(Logs, AreJsonWithTheCorrelationIdAndWithoutSecretsOrContactDetails) {
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}}, {{"contact", {{"email", "someone@example.com"}}}});
  ASSERT_TRUE(readers_catch_up());
  std::set<Json> correlation_ids;
  std::istringstream log(service.process().output());
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with('{')) correlation_ids.insert(Json::parse(line)["correlation_id"]);
  }
  EXPECT_THAT(correlation_ids,
              Contains(service.read("/v1/orders/" + id + "/events")["data"][0]["correlationid"]));
  for (const std::string& text : {log.str(), service.get("/v1/actors/order/" + id).text,
                                  service.get("/v1/orders/" + id + "/waterfall").text}) {
    EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("someone"), HasSubstr(admin_key))));
  }
}

}  // namespace
}  // namespace ordercast::test
