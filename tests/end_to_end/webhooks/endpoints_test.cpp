#include "persistence/system/clock.hpp"
#include "tests/support/service/receiver.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Endpoints = WebhookTest;

TEST_F(Endpoints, AreListedWithoutTheirSecrets) {
  subscribe({{"headers", {{"Authorization", "Basic hidden"}}}, {"description", "warehouse"}});
  subscribe();
  const Json listed = service.read_all("/v1/webhook-endpoints?limit=1");
  ASSERT_EQ(listed.size(), 2);
  EXPECT_EQ(listed[0]["header_names"], Json::array({"Authorization"}));
  EXPECT_THAT(listed.dump(), testing::AllOf(Not(HasSubstr("whsec_")), Not(HasSubstr("hidden"))));
}

TEST_F(Endpoints, CanBePausedMovedFilteredAndDeleted) {
  subscribe({{"batch_size", 10}});
  EXPECT_EQ(service.send("PATCH", path, {{"status", "paused"}}).body["status"], "paused");
  stock("mug", 1);
  const std::string id = confirmed({{"mug", 1}});
  EXPECT_EQ(endpoint()["lag"], 4);

  Receiver moved;
  service.send("PATCH", path,
               {{"status", "active"},
                {"url", moved.url()},
                {"batch_size", nullptr},
                {"event_types", {"order.confirmed"}}});
  ASSERT_TRUE(moved.accepts(1));
  EXPECT_EQ(moved.requests()[0].header("Content-Type"), "application/cloudevents+json");
  EXPECT_THAT(moved.accepted_types(id), ElementsAre("order.confirmed"));
  EXPECT_EQ(receiver.request_count(), 0);

  EXPECT_EQ(service.send("DELETE", path, nullptr).status, 204);
  EXPECT_EQ(service.get(path).status, 404);
  EXPECT_THAT(service.read("/v1/readers").dump(), Not(HasSubstr("webhook:")));
}

TEST_F(Endpoints, CanBeSentATestEvent) {
  subscribe();
  EXPECT_EQ(service.post(path + "/tests").body["delivered"], true);
  EXPECT_EQ(receiver.accepted().at(0)["type"], "webhook.test");
  receiver.answer_all_with(500);
  EXPECT_EQ(service.post(path + "/tests").body["error"], "HTTP 500");
}

TEST_F(Endpoints, AnOldSecretSignsTooUntilItsOverlapEnds) {
  subscribe();
  const auto verifies_with = [&](const std::string& candidate) {
    service.post(path + "/tests");
    const HttpRequest request = receiver.requests().back().request;
    return !signature_fault(candidate, request.headers, request.body, system_time());
  };
  const std::string second = service.post(path + "/secret-rotations").body["secret"];
  EXPECT_TRUE(verifies_with(secret));
  EXPECT_TRUE(verifies_with(second));
  const std::string third =
      service.post(path + "/secret-rotations", {{"overlap_seconds", 0}}).body["secret"];
  EXPECT_FALSE(verifies_with(second));
  EXPECT_TRUE(verifies_with(third));
}

TEST_F(Endpoints, BadSettingsAreNamed) {
  const std::vector<std::pair<std::string, Json>> faults{
      {"/url", {{"url", nullptr}}},
      {"/url", {{"url", "ftp://127.0.0.1"}}},
      {"/event_types/1", {{"event_types", {"order.*", "order.payed"}}}},
      {"/retry_schedule_seconds/0", {{"retry_schedule_seconds", {-1}}}},
      {"/concurrency", {{"concurrency", 0}}},
      {"/headers", {{"headers", {{"X-A", "b\r\nX-C: d"}}}}},
      {"/headers", {{"headers", {{"Webhook-Id", "mine"}}}}},
      {"/start", {{"start", "yesterday"}}},
  };
  for (const auto& [pointer, settings] : faults) {
    Json body{{"url", receiver.url()}};
    body.update(settings);
    EXPECT_EQ(service.post("/v1/webhook-endpoints", body).body["errors"][0]["pointer"], pointer);
  }
  EXPECT_TRUE(service.read_all("/v1/webhook-endpoints").empty());
}

using DefaultAddressRule = ShopTest;

TEST_F(DefaultAddressRule, RefusesLoopbackByAddressAndByName) {
  const Receiver receiver("127.0.0.1:0");
  const Response by_address = service.post("/v1/webhook-endpoints", {{"url", receiver.url()}});
  EXPECT_EQ(by_address.status, 422);
  EXPECT_THAT(by_address.body.dump(), HasSubstr("--allow-webhook-networks"));

  const std::string url = "http://localhost:" + std::to_string(Url(receiver.url()).port) + "/hook";
  const std::string id = service.post("/v1/webhook-endpoints", {{"url", url}}).id();
  EXPECT_THAT(service.post("/v1/webhook-endpoints/" + id + "/tests").body["error"],
              HasSubstr("--allow-webhook-networks"));
  EXPECT_EQ(receiver.request_count(), 0);
}

}  // namespace
}  // namespace ordercast::test
