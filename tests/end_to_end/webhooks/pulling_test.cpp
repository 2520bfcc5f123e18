#include "tests/support/service/receiver.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Pulling : public WebhookTest {
 protected:
  Process client_command(Arguments arguments) const {
    arguments.insert(arguments.end(), {"--url", service.address.url, "--api-key", admin_key});
    return Process(ordercast_command(arguments));
  }
  Process stream(const std::string& query, const std::string& last_event_id) const {
    return Process({"curl", "-siN", "--noproxy", "*", "-H", "Authorization: Bearer " + admin_key,
                    "-H", "Last-Event-ID: " + last_event_id,
                    service.address.url + "/v1/events/stream" + query});
  }
};

TEST_F(Pulling, TheStreamResumesAfterTheLastEventIdAndGoesOnLive) {
  stock("first", 1);
  stock("second", 1);
  EXPECT_EQ(stream("", "").await_output(R"(id: (\d+)\ndata: \{.*"first")"), "00000000000000000001");
  Process resumed = stream("?type=stock.*", "00000000000000000001");
  resumed.await_output("(second)");
  confirmed({{"first", 1}});
  stock("third", 1);
  resumed.await_output("(third)");
  EXPECT_THAT(resumed.output(), HasSubstr("text/event-stream"));
  EXPECT_THAT(resumed.output(), Not(HasSubstr("first")));
  EXPECT_EQ(service.get("/v1/events/stream?cursor=99").status, 422);
}

TEST_F(Pulling, TailMissesNothingAcrossARestart) {
  stock("before", 1);
  Process tail = client_command({"events", "tail"});
  tail.await_output("(Following)");
  service.restart(SIGTERM);
  stock("meanwhile", 1);
  tail.await_output(R"((stock\.adjusted +meanwhile))");
  EXPECT_THAT(tail.output(), Not(HasSubstr("before")));
}

TEST_F(Pulling, ListenRegistersVerifiesPrintsAndCleansUp) {
  Process listen = client_command({"listen", "--address", "127.0.0.1:0", "--json"});
  const ApiClient forger{{listen.await_output(R"(webhooks on (\S+)\n)"), ""}};
  EXPECT_EQ(forger.post("/", {{"type", "forged"}}).status, 401);
  stock("mug", 1);
  listen.await_output(R"(("sku":"mug"))");
  EXPECT_THAT(listen.output(), Not(HasSubstr("forged")));
  listen.signal(SIGINT);
  EXPECT_EQ(listen.wait(), 0);
  EXPECT_TRUE(service.read_all("/v1/webhook-endpoints").empty());
}

TEST(Demo, ShowsOrdersFlowingAndLeavesNothingBehind) {
  const TemporaryFolder folder;
  Process demo(ordercast_command({"demo", "--listen", "127.0.0.1:0"}),
               {"TMPDIR=" + folder.path().string()});
  demo.await_output(R"((order\.shipped))");
  demo.signal(SIGINT);
  EXPECT_EQ(demo.wait(), 0);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace ordercast::test
