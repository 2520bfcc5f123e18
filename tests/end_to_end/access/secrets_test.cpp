#include <regex>

#include "tests/end_to_end/access/served_routes.hpp"
#include "tests/support/service/memory.hpp"
#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

// Every secret that these tests choose has this in it.
const std::string planted = "hush";

testing::Matcher<std::string> gives_away(const std::vector<std::string>& more = {}) {
  std::vector<testing::Matcher<std::string>> secrets{testing::HasSubstr(planted)};
  for (const std::string& secret : more) secrets.emplace_back(testing::HasSubstr(secret));
  return testing::AnyOfArray(secrets);
}

TEST(Secrets, StayOutOfTheProcessListTheLogAndEveryAnswer) {
  Receiver receiver;
  receiver.answer_all_with(500);
  const std::string url = empty_database() + " password=hush-database";
  RunningService service({"--database-url", url, "--api-key=hush-admin", "--stripe-secret-key",
                          "sk_test_hush", "--stripe-webhook-secret", "whsec_hush", "--stripe-url",
                          receiver.url(), "--allow-webhook-networks", "127.0.0.0/8"});
  service.address.api_key = "hush-admin";
  const std::string arguments =
      text_of_file("/proc/" + std::to_string(service.process().id()) + "/cmdline");
  EXPECT_THAT(arguments, testing::HasSubstr("--stripe-secret-key"));
  EXPECT_THAT(arguments, testing::Not(gives_away()));

  const Response endpoint =
      service.post("/v1/webhook-endpoints", {{"url", receiver.url()},
                                             {"headers", {{"Authorization", "Bearer hush-header"}}},
                                             {"retry_schedule_seconds", Json::array()}});
  const Response source = service.post("/v1/inbound-sources", {{"name", "partner"}});
  const auto keeps_them =
      testing::Not(gives_away({endpoint.body.at("secret"), source.body.at("secret")}));

  // Whatever handles a secret is made to fail: a delivery, the provider, a key, the database.
  service.post("/v1/stock/mug/adjustments", {{"delta", 1}});
  const Json contact{{"contact", {{"email", "customer@example.com"}}}};
  const std::string order =
      service.post("/v1/orders", order_of({{"mug", 1}}, contact), idempotency_key()).id();
  service.post("/v1/orders/" + order + "/payments",
               {{"provider", "stripe"}, {"payment_method", "pm"}});
  service.process().await_output("(no answer from Stripe)");
  EXPECT_THAT((ApiClient{{service.address.url, "hush-wrong"}}.get("/v1/stock").text), keeps_them);
  Database(url).run_script("ALTER TABLE webhook_endpoints ADD CHECK (false) NOT VALID");
  const Response failed = service.post(
      "/v1/webhook-endpoints", {{"url", receiver.url()}, {"headers", {{"X-Key", "hush-new"}}}});
  EXPECT_EQ(failed.status, 500);
  EXPECT_THAT(failed.text, keeps_them);

  for (const Json& route : routes_of(service)) {
    const std::string path = route["path"];
    if (route["method"] != "GET" || path.ends_with("/stream")) continue;
    for (const std::string& name : {endpoint.id(), order, std::string("partner")}) {
      EXPECT_THAT(service.get(std::regex_replace(path, std::regex(R"(\{\w+\})"), name)).text,
                  keeps_them)
          << path;
    }
  }
  EXPECT_THAT(service.process().output(), keeps_them);
  EXPECT_THAT(service.process().output(), testing::Not(testing::HasSubstr("customer@")));
}

TEST(Secrets, StayOutOfComplaintsAboutTheSettings) {
  const std::vector<Arguments> mistakes{
      {"audit", "--database-url", "postgresql://shop:hush@127.0.0.1:1/shop"},
      {"audit", "--database-url", "postgresql://shop:a@hush@127.0.0.1:1/shop"},
      {"audit", "--database-url", "postgresql://shop:hush/a@127.0.0.1:1/shop"},
      {"audit", "--database-url", "postgresql://shop:hush%zz@127.0.0.1:1/shop"},
      {"audit", "--database-url", "postgre://shop:hush@127.0.0.1:1/shop"},
      {"audit", "--database-url", "host=/nonexistent password='hush"},
      {"audit", "--databse-url", "postgresql://shop:hush@127.0.0.1:1/shop"},
      {"audit", "--api-kye=hush"},
      {"audit", "hush"},
      {"keys", "revoke", "oc_hush"},
      {"stock", "export", "--url", "http://127.0.0.1:1", "--api-key", "hush"}};
  for (const Arguments& arguments : mistakes) {
    const Finished run = run_to_end(ordercast_command(arguments));
    EXPECT_THAT(run.exit_code, testing::AnyOf(2, 3)) << arguments.back();
    EXPECT_THAT(run.output, testing::Not(gives_away()));
  }
  EXPECT_THAT(run_to_end(ordercast_command({"serve", "--help"}), {"ORDERCAST_API_KEY=hush"}).output,
              testing::Not(gives_away()));
}

}  // namespace
}  // namespace ordercast::test
