#include "domain/webhooks/limits.hpp"
#include "tests/faults/overload/capped_test.hpp"
#include "web/server/limits.hpp"
#include "web/server/local_server.hpp"

namespace ordercast::test {
namespace {

TEST_F(Capped, TenThousandIdleConnectionsCostLittleAndStayOpen) {
  std::vector<RawConnection> idle = connect(10'000, request_head("GET /healthz", ""));
  ASSERT_TRUE(eventually([&] { return count_answered(idle, 200) == idle.size(); }));
  expect_service_as_usual();
  EXPECT_TRUE(std::ranges::none_of(idle, &RawConnection::is_closed));
  expect_growth_below(100);
}

TEST_F(Capped, AtTheLimitOfConnectionsTheStalestMakeWay) {
  Process small({"prlimit", "--nofile=400", ordercast_command({}).front(), "serve", "--listen",
                 "127.0.0.2:0", "--database-url", database_url},
                {"ORDERCAST_API_KEY=" + admin_key});
  url = small.await_output(R"(listening on (\S+)\n)");
  std::vector<RawConnection> idle = connect(1'000);
  EXPECT_EQ(RawConnection(url, request_head("GET /v1/stock", admin_key)).status(), 200);
  EXPECT_TRUE(idle.front().is_closed());
  EXPECT_FALSE(idle.back().is_closed());
}

TEST_F(Capped, ClientsThatTrickleAreCutOff) {
  std::vector<RawConnection> heads = connect(1'000, "GET /healthz HTTP/1.1\r\nX: ");
  std::vector<RawConnection> bodies =
      connect(100, request_head("POST /v1/orders", admin_key, 16'000));
  expect_service_as_usual();
  const auto all_are_cut_off = [](std::vector<RawConnection>& connections) {
    return eventually([&] {
      connections.front().send("x");
      return connections.front().is_closed() &&
             std::ranges::all_of(connections, &RawConnection::is_closed);
    });
  };
  EXPECT_TRUE(all_are_cut_off(heads));
  EXPECT_TRUE(all_are_cut_off(bodies));
  expect_growth_below(40);
}

TEST_F(Capped, StreamsThatNobodyReadsAreLimitedInNumberAndHoldUpNothing) {
  std::vector<RawConnection> streams;
  while (streams.size() < limits::event_streams) {
    streams.emplace_back(url, request_head("GET /v1/events/stream", admin_key));
    ASSERT_EQ(streams.back().status(), 200);
  }
  const auto one_more = [&] {
    return RawConnection(url, request_head("GET /v1/events/stream", admin_key)).status();
  };
  EXPECT_EQ(one_more(), 503);
  for (int i = 0; i < 20; ++i) expect_service_as_usual();
  expect_growth_below(40);
  streams.clear();
  EXPECT_TRUE(eventually([&] { return one_more() == 200; }));
}

// These need far more bytes than a shop could make in a test's time, so the server stands alone.
class StalledReaders : public testing::Test {
 protected:
  static constexpr std::size_t large_bytes = 16 * 1024 * 1024;

  HttpResponse large() {
    ++made;
    return {200, std::string(large_bytes, ' ')};
  }

  RawConnection get(const std::string& path) const {
    return RawConnection(server.url(), request_head("GET " + path, ""));
  }

  std::atomic<std::size_t> made = 0;
  LocalServer server{
      "127.0.0.2:0",
      {{"GET", "/small", std::nullopt, [](const auto&, const Respond& respond) { respond({200}); }},
       {"GET", "/large", std::nullopt,
        [this](const auto&, const Respond& respond) { respond(large()); }},
       {"GET", "/stream", std::nullopt, [this](const auto&, const Respond& respond) {
          respond({.next_piece = [this](const Respond& next) { next(large()); }});
        }}}};
};

TEST_F(StalledReaders, HoldALimitedNumberOfBytesAndGiveThemBack) {
  constexpr std::size_t room_for = limits::unsent_response_bytes / large_bytes;
  std::vector<RawConnection> stalled;
  while (stalled.size() < room_for) {
    stalled.push_back(get(stalled.size() % 2 == 0 ? "/large" : "/stream"));
    ASSERT_EQ(stalled.back().status(), 200);
    ASSERT_TRUE(eventually([&] { return made == stalled.size(); }));
  }
  EXPECT_EQ(get("/large").status(), 503);
  EXPECT_EQ(get("/small").status(), 200);
  // No stream was asked for a second piece.
  EXPECT_EQ(made, room_for + 1);
  stalled.pop_back();
  EXPECT_TRUE(eventually([&] { return get("/large").status() == 200; }));
}

}  // namespace
}  // namespace ordercast::test
