#include "tests/end_to_end/access/access_test.hpp"
#include "tests/support/service/raw_connection.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;

TEST_F(Access, AStrangerIsToldToBringAKey) {
  const ApiClient stranger{{service.address.url, "guess"}};
  EXPECT_EQ(stranger.get("/healthz").status, 200);
  EXPECT_EQ(stranger.get("/readyz").status, 200);
  const Response refused = stranger.get("/v1/stock");
  EXPECT_EQ(refused.status, 401);
  EXPECT_EQ(refused.header("WWW-Authenticate"), "Bearer");
  EXPECT_EQ(service.send("GET", "/v1/stock", nullptr, {{"Authorization", ""}}).status, 401);
}

TEST_F(Access, EachScopeIncludesTheOnesBelowIt) {
  const ApiClient reader = client_with_scope("read");
  const ApiClient storefront = client_with_scope("orders");
  stock("mug", 2);
  const Json body = order_of({{"mug", 1}}, {{"contact", {{"email", "a@example.com"}}}});
  EXPECT_EQ(reader.post("/v1/orders", body, idempotency_key()).status, 403);
  const std::string path =
      "/v1/orders/" + storefront.post("/v1/orders", body, idempotency_key()).id();
  EXPECT_TRUE(storefront.read(path).contains("contact"));
  EXPECT_FALSE(reader.read(path).contains("contact"));
  EXPECT_EQ(storefront.post("/v1/parked-reactions/1/retries").status, 403);
  EXPECT_EQ(client_with_scope("admin").post("/v1/parked-reactions/1/retries").status, 404);
}

TEST_F(Access, OnlyAnAdminSeesThePathOfAnEndpoint) {
  const std::string url = "https://receiver.invalid/token";
  const std::string list = "/v1/webhook-endpoints";
  const std::string one = list + '/' + service.post(list, {{"url", url}}).id();
  EXPECT_EQ(service.read(one)["url"], url);
  const ApiClient reader = client_with_scope("read");
  EXPECT_EQ(reader.read(one)["url"], "https://receiver.invalid");
  EXPECT_EQ(reader.read(list)["data"][0]["url"], "https://receiver.invalid");
}

TEST_F(Access, HeadIsAnsweredAsGetWithoutTheBody) {
  RawConnection checker(service.address.url);
  checker.send(request_head("HEAD /healthz", "", 0, "Connection: close\r\n"));
  ASSERT_TRUE(eventually([&] { return checker.is_closed(); }));
  EXPECT_THAT(checker.received(),
              testing::AllOf(testing::StartsWith("HTTP/1.1 200"), testing::EndsWith("\r\n\r\n")));
}

TEST_F(Access, KeysAreStoredHashedAndStopWorkingWhenRevoked) {
  const ApiClient reader = client_with_scope("read");
  ASSERT_EQ(reader.get("/v1/stock").status, 200);
  const Row stored = database.run("SELECT id, api_keys::text FROM api_keys").at(0);
  EXPECT_THAT(stored.text(1), testing::Not(HasSubstr(reader.address.api_key.substr(3))));
  EXPECT_EQ(run_to_end(keys({"revoke", stored.text(0)})).exit_code, 0);
  EXPECT_EQ(reader.get("/v1/stock").status, 401);
  EXPECT_THAT(run_to_end(keys({"list"})).output, HasSubstr(stored.text(0) + "  read   revoked"));
}

}  // namespace
}  // namespace ordercast::test
