#include "persistence/system/clock.hpp"
#include "tests/support/service/receiver.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Delivery : public WebhookTest {
 protected:
  // A dead letter soon raises an alarm, which is an event too.
  void subscribe_to_stock(Json settings) {
    settings["event_types"] = {"stock.*"};
    subscribe(settings);
  }

  void refuse_key(const std::string& key) {
    receiver.behave([key](const Received& received) {
      const auto has_key = [&](const Json& event) { return event["partitionkey"] == key; };
      return std::ranges::any_of(received.events, has_key) ? HttpResponse{500, "no\xff"}
                                                           : HttpResponse{200};
    });
  }

  std::vector<int> accepted_deltas(const std::string& sku) const {
    std::vector<int> deltas;
    for (const Json& event : receiver.accepted()) {
      if (event["partitionkey"] == sku) deltas.push_back(event["data"]["delta"]);
    }
    return deltas;
  }
};

TEST_F(Delivery, ASubscriberHearsOfAnOrdersWholeLifeInOrder) {
  stock("mug", 1);
  subscribe({{"headers", {{"X-Tenant", "shop 1"}}}});
  const std::string id = confirmed({{"mug", 1}});
  pay(id);
  ship(id);
  ASSERT_TRUE(receiver.accepts(5));
  EXPECT_EQ(receiver.accepted(), service.read_all("/v1/orders/" + id + "/events"));
  for (const Received& each : receiver.requests()) {
    EXPECT_EQ(signature_fault(secret, each.request.headers, each.request.body, system_time()),
              std::nullopt);
    EXPECT_EQ(Json(each.header("webhook-id")), each.events[0]["id"]);
    EXPECT_EQ(each.header("Content-Type"), "application/cloudevents+json");
    EXPECT_EQ(each.header("X-Tenant"), "shop 1");
  }
  EXPECT_TRUE(readers_catch_up());
  EXPECT_EQ(count_of("SELECT count(*) FROM webhook_failures"), 0);
}

TEST_F(Delivery, AFailingEventHoldsBackOnlyItsOwnOrder) {
  stock("mug", 2);
  const std::string stuck = confirmed({{"mug", 1}});
  refuse_key(stuck);
  subscribe(
      {{"start", "beginning"}, {"event_types", {"order.*"}}, {"retry_schedule_seconds", {0, 0}}});
  const std::string flowing = confirmed({{"mug", 1}});
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  cancel(stuck);
  cancel(flowing);
  ASSERT_TRUE(receiver.accepts(3));
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(receiver.request_count(), 3 + 3);
  Json letter = dead_letters()[0];
  EXPECT_EQ(letter["event_type"], "order.placed");
  EXPECT_EQ(letter["attempts"], 3);
  EXPECT_EQ(letter["error"], "HTTP 500");

  service.restart(SIGTERM);
  receiver.answer_all_with(204);
  EXPECT_EQ(service.post(path + "/replays", {{"dead_letters", true}}).body["dead_letters"], 1);
  ASSERT_TRUE(receiver.accepts(6));
  EXPECT_THAT(receiver.accepted_types(stuck),
              ElementsAre("order.placed", "order.confirmed", "order.cancelled"));
  EXPECT_TRUE(eventually([&] { return count_of("SELECT count(*) FROM webhook_failures") == 0; }));
}

TEST_F(Delivery, OneDeadLetterCanBeReplayedOrDiscarded) {
  subscribe_to_stock({{"retry_schedule_seconds", Json::array()}});
  receiver.answer_all_with(400);
  for (const char* sku : {"a", "b", "c"}) {
    for (const int delta : {1, 2}) stock(sku, delta);
  }
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 3; }));
  const std::vector<Json> letters = dead_letters();
  receiver.answer_all_with(204);
  const std::string discard = path + "/dead-letters/" + letters[1]["event_id"].get<std::string>();
  EXPECT_EQ(service.post(path + "/replays", {{"event_id", letters[0]["event_id"]}}).status, 201);
  EXPECT_EQ(service.send("DELETE", discard, nullptr).status, 204);
  EXPECT_EQ(service.send("DELETE", discard, nullptr).status, 404);
  ASSERT_TRUE(receiver.accepts(3));
  EXPECT_THAT(accepted_deltas("a"), ElementsAre(1, 2));
  EXPECT_THAT(accepted_deltas("b"), ElementsAre(2));
  EXPECT_THAT(dead_letters(), ElementsAre(letters[2]));

  std::vector<std::string> logged;
  for (const Json& entry : service.read_all("/v1/operator-actions")) {
    logged.push_back(entry.value("action", "") + ' ' + entry.value("target", ""));
  }
  EXPECT_THAT(logged, ElementsAre("DELETE " + discard, "POST " + path + "/replays"));
}

TEST_F(Delivery, EverythingSinceATimeCanBeReplayed) {
  subscribe();
  for (const int delta : {1, 2, 3}) stock("mug", delta);
  ASSERT_TRUE(receiver.accepts(3));
  ASSERT_TRUE(readers_catch_up());
  EXPECT_EQ(service.post(path + "/replays", {{"since", receiver.accepted()[1]["time"]}}).status,
            201);
  ASSERT_TRUE(eventually([&] { return receiver.request_count() == 5; }));
  EXPECT_THAT(accepted_deltas("mug"), ElementsAre(1, 2, 3, 2, 3));
}

TEST_F(Delivery, ALongBacklogBehindOneFailureArrivesInOrder) {
  subscribe_to_stock({{"retry_schedule_seconds", Json::array()}});
  refuse_key("mug");
  std::vector<int> deltas;
  const auto add = [&](int count) {
    for (; count > 0; --count) stock("mug", deltas.emplace_back(deltas.size() + 1));
  };
  add(100);
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  receiver.answer_all_with(204);
  service.post(path + "/replays", {{"dead_letters", true}});
  add(100);
  ASSERT_TRUE(receiver.accepts(200));
  EXPECT_EQ(accepted_deltas("mug"), deltas);
}

TEST_F(Delivery, AttemptsAreLoggedAndARetryKeepsItsIdAndHeedsRetryAfter) {
  subscribe({{"retry_schedule_seconds", {0}}});
  receiver.behave([calls = 0](const Received&) mutable {
    return ++calls == 1 ? HttpResponse{429, "slow\xff down", {{"Retry-After", "1"}}}
                        : HttpResponse{200};
  });
  stock("mug", 1);
  ASSERT_TRUE(eventually([&] { return service.read_all(path + "/attempts?limit=1").size() == 2; }));
  const std::vector<Received> requests = receiver.requests();
  EXPECT_GE(requests[1].time - requests[0].time, 1s);
  EXPECT_EQ(requests[1].header("webhook-id"), requests[0].header("webhook-id"));
  std::vector<Json> attempts = service.read_all(path + "/attempts");
  EXPECT_EQ(attempts[0]["status"], 200);
  EXPECT_EQ(attempts[0]["attempt"], 2);
  EXPECT_EQ(attempts[0]["sequence"], requests[0].events[0]["sequence"]);
  EXPECT_EQ(attempts[1]["status"], 429);
  EXPECT_EQ(attempts[1]["reply"], "slow down");
  EXPECT_GT(attempts[1]["duration_ms"], 0);
}

TEST_F(Delivery, ARedirectIsAFailureAndAHugeReplyIsNot) {
  const Receiver elsewhere;
  subscribe_to_stock({{"retry_schedule_seconds", Json::array()}});
  receiver.behave([&](const Received& received) {
    if (received.key() == "0") return HttpResponse{307, "", {{"Location", elsewhere.url()}}};
    return HttpResponse{200, std::string(8'000'000, 'x')};
  });
  adjust_skus(2);
  ASSERT_TRUE(eventually([&] { return service.read_all(path + "/attempts").size() == 2; }));
  ASSERT_TRUE(readers_catch_up());
  ASSERT_EQ(dead_letters().size(), 1);
  EXPECT_EQ(dead_letters()[0]["error"], "HTTP 307");
  EXPECT_EQ(elsewhere.request_count(), 0);
}

TEST_F(Delivery, AReceiverThatHangsTimesOut) {
  subscribe_to_stock({{"retry_schedule_seconds", Json::array()}, {"timeout_seconds", 1}});
  receiver.hang();
  stock("mug", 1);
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  EXPECT_EQ(dead_letters()[0]["error"], "timed out");
}

TEST_F(Delivery, GoneDisablesTheEndpointAndLosesNothing) {
  subscribe();
  receiver.answer_all_with(410);
  stock("mug", 1);
  ASSERT_TRUE(eventually([&] { return endpoint()["status"] == "disabled"; }));
  stock("mug", 2);
  EXPECT_EQ(receiver.request_count(), 1);
  receiver.answer_all_with(204);
  service.send("PATCH", path, {{"status", "active"}});
  ASSERT_TRUE(receiver.accepts(2));
  EXPECT_THAT(accepted_deltas("mug"), ElementsAre(1, 2));
}

TEST_F(Delivery, KeysGoInParallelUpToTheConcurrency) {
  subscribe({{"concurrency", 3}});
  receiver.hang();
  adjust_skus(10);
  for (const std::size_t sent : {3, 6}) {
    ASSERT_TRUE(eventually([&] { return receiver.request_count() >= sent; }));
    // A change waits for the relay, which has by then sent all that it is going to.
    service.send("PATCH", path, Json::object());
    EXPECT_EQ(receiver.request_count(), sent);
    receiver.answer_hanging(204);
  }
}

TEST_F(Delivery, TheRateLimitSpacesRequests) {
  adjust_skus(11);
  const auto start = std::chrono::steady_clock::now();
  subscribe({{"start", "beginning"}, {"rate_limit_per_second", 10}});
  ASSERT_TRUE(receiver.accepts(11));
  EXPECT_GE(receiver.requests().back().time - start, 1s);
}

TEST_F(Delivery, BatchesKeepOrderAndOneBadEventFailsAlone) {
  for (const int delta : {1, 2, 3}) {
    for (const char* sku : {"a", "bad", "c", "d"}) stock(sku, delta);
  }
  refuse_key("bad");
  subscribe_to_stock({{"start", "beginning"}, {"batch_size", 5}, {"retry_schedule_seconds", {0}}});
  ASSERT_TRUE(receiver.accepts(9));
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  for (const char* sku : {"a", "c", "d"}) EXPECT_THAT(accepted_deltas(sku), ElementsAre(1, 2, 3));
  std::map<std::string, std::string> bodies_by_id;
  std::size_t largest = 0;
  for (const Received& each : receiver.requests()) {
    EXPECT_EQ(each.header("Content-Type"), "application/cloudevents-batch+json");
    EXPECT_EQ(bodies_by_id.try_emplace(each.header("webhook-id"), each.request.body).first->second,
              each.request.body);
    largest = std::max(largest, each.events.size());
  }
  EXPECT_EQ(largest, 5);
}

TEST_F(Delivery, OneDamagedEventOfAHundredIsADeadLetterAndTheRestArrive) {
  adjust_skus(100);
  database.run(R"(UPDATE outbox SET payload = '{"sku": 7' WHERE position = 50)");
  is_damaged = true;
  service.restart(SIGTERM);
  subscribe_to_stock({{"start", "beginning"}});
  ASSERT_TRUE(receiver.accepts(99));
  ASSERT_TRUE(eventually([&] { return dead_letters().size() == 1; }));
  EXPECT_THAT(dead_letters()[0]["error"], HasSubstr("damaged"));
  EXPECT_EQ(service.read_all("/v1/events").at(49)["damaged"], true);
}

TEST_F(Delivery, ADeadEndpointGetsOneProbeAtATimeAndBurnsNoRetries) {
  subscribe({{"retry_schedule_seconds", {1, 1}}});
  receiver.answer_all_with(503);
  adjust_skus(30);
  ASSERT_TRUE(eventually([&] { return endpoint()["circuit"] == "open"; }));
  const std::size_t before = receiver.request_count();
  // Longer than the whole schedule.
  ASSERT_TRUE(eventually([&] { return receiver.request_count() >= before + 3; }));
  const std::vector<Received> requests = receiver.requests();
  EXPECT_GE(requests.back().time - requests[requests.size() - 2].time, 1s);
  EXPECT_THAT(dead_letters(), IsEmpty());
  receiver.answer_all_with(204);
  ASSERT_TRUE(receiver.accepts(30));
  EXPECT_TRUE(eventually([&] { return endpoint()["circuit"] == "closed"; }));
}

TEST_F(Delivery, ManyRefusedKeysDoNotKeepAGoodOneWaiting) {
  subscribe_to_stock({{"retry_schedule_seconds", Json::array()}});
  receiver.behave(
      [](const Received& received) { return HttpResponse{received.key() == "good" ? 204 : 422}; });
  adjust_skus(70);
  stock("good", 1);
  ASSERT_TRUE(receiver.accepts(1));
  EXPECT_TRUE(eventually([&] { return dead_letters().size() == 70; }));
}

}  // namespace
}  // namespace ordercast::test
