#include "tests/end_to_end/access/access_test.hpp"

namespace ordercast::test {
namespace {

class Revocation : public Access {
 protected:
  void revoke() {
    const std::string id = database.run("SELECT id FROM api_keys").at(0).text(0);
    ASSERT_EQ(run_to_end(keys({"revoke", id})).exit_code, 0);
  }

  static bool hears(RawConnection& connection, std::string_view text) {
    return eventually([&] { return connection.received().contains(text); });
  }

  std::string key = client_with_scope("orders").address.api_key;
  RunningService standby{serve_arguments};
  std::vector<std::string> urls{service.address.url, standby.address.url};
};

TEST_F(Revocation, HoldsAtOnceOnEveryProcessAndOpenConnection) {
  std::atomic<bool> is_revoked = false;
  std::atomic<int> served = 0;
  std::vector<std::jthread> callers;
  callers.reserve(urls.size());
  // Each keeps its connection, and keeps the key as fresh in the cache as it can be.
  for (const std::string& url : urls) {
    callers.emplace_back([&, client = ApiClient{{url, key}}] {
      EXPECT_TRUE(eventually([&] {
        const bool was_revoked = is_revoked;
        const int status = client.get("/v1/stock").status;
        served += int(status == 200);
        EXPECT_TRUE(!was_revoked || status == 401) << status;
        return was_revoked;
      }));
    });
  }
  ASSERT_TRUE(eventually([&] { return served > 20; }));
  revoke();
  is_revoked = true;
}

TEST_F(Revocation, EndsOpenEventStreamsBeforeTheirNextEvent) {
  std::vector<RawConnection> streams;
  streams.reserve(urls.size());
  for (const std::string& url : urls) {
    streams.emplace_back(url, request_head("GET /v1/events/stream", key));
  }
  stock("before", 1);
  for (RawConnection& stream : streams) ASSERT_TRUE(hears(stream, "before"));
  revoke();
  stock("afterwards", 1);
  for (RawConnection& stream : streams) {
    EXPECT_TRUE(eventually([&] { return stream.is_closed(); }));
    EXPECT_THAT(stream.received(), testing::Not(testing::HasSubstr("afterwards")));
  }
}

TEST_F(Revocation, StopsARequestWhoseBodyIsStillOnItsWay) {
  const std::string body = R"({"delta": 1})" + std::string(100'000, ' ');
  RawConnection upload(urls[0], request_head("POST /v1/stock/mug/adjustments", key, body.size(),
                                             "Expect: 100-continue\r\n"));
  ASSERT_TRUE(hears(upload, "HTTP/1.1 100"));
  revoke();
  upload.send(body);
  EXPECT_TRUE(hears(upload, "HTTP/1.1 401"));
  EXPECT_EQ(service.get("/v1/stock/mug").status, 404);
}

}  // namespace
}  // namespace ordercast::test
