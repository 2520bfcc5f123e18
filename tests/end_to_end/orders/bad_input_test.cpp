#include "tests/support/service/raw_connection.hpp"
#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class BadInput : public ShopTest {
 protected:
  // All that the service sends back before it closes the connection.
  std::string raw_exchange(const std::string& bytes) const {
    RawConnection connection(service.address.url, bytes);
    EXPECT_TRUE(eventually([&] { return connection.is_closed(); }));
    return connection.received();
  }
};

TEST_F(BadInput, NamesTheFieldAndSpoilsNoOtherRequest) {
  const std::vector<std::pair<std::string, Json>> faults{
      {"/customer_id", nullptr},
      {"/customer_id", 7},
      {"/customer_id", std::string("a\0b", 3)},
      {"/currency", "usd"},
      {"/lines", Json::array()},
      {"/lines/0", "mug"},
      {"/lines/0/sku", ""},
      {"/lines/0/quantity", 0},
      {"/lines/0/quantity", 1.5},
      {"/lines/0/quantity", "1"},
      {"/lines/0/unit_price", -1},
      {"/lines/0/unit_price", 9007199254740991},
      {"/lines/0/unit_price", 18446744073709551615U},
      {"/lines/0/discount", 2001},
      {"/lines/0/colour", "red"},
      {"/hold_seconds", 0},
      {"/metadata", "text"},
      {"/metadata", {{"long", std::string(20'000, 'x')}}},
      {"/contact/name", std::string("\0", 1)},
      {"/surprise", true},
  };
  stock("mug", 1000);
  std::vector<std::future<Response>> good;
  std::vector<std::future<Response>> bad;
  for (const auto& [pointer, value] : faults) {
    Json body = order_of({{"mug", 2}});
    good.push_back(service.start("POST", "/v1/orders", body.dump(), idempotency_key()));
    body[Json::json_pointer(pointer)] = value;
    bad.push_back(service.start("POST", "/v1/orders", body.dump(), idempotency_key()));
  }
  for (std::size_t i = 0; i < faults.size(); ++i) {
    Response refused = bad[i].get();
    EXPECT_EQ(refused.status, 422) << refused;
    EXPECT_EQ(refused.body["errors"][0]["pointer"], faults[i].first) << refused;
    EXPECT_EQ(good[i].get().status, 201);
  }
  EXPECT_EQ(count_of("SELECT count(*) FROM orders"), faults.size());
}

TEST_F(BadInput, UnreadableAndOversizedBodiesAreRefused) {
  const auto status_for = [&](const std::string& body) {
    return service.start("POST", "/v1/orders", body, idempotency_key()).get().status;
  };
  EXPECT_EQ(status_for("{"), 400);
  EXPECT_EQ(status_for("{\"customer_id\": \"\xff\"}"), 400);
  EXPECT_EQ(status_for("{\"total\": 1e999}"), 400);
  EXPECT_EQ(status_for(order_of({{"mug", 1}}).dump() + '\0' + "more"), 400);
  EXPECT_EQ(status_for("[]"), 422);
  EXPECT_EQ(status_for(std::string(400'000, '[') + std::string(400'000, ']')), 422);
  EXPECT_EQ(status_for(std::string(2'000'000, ' ')), 413);
}

TEST_F(BadInput, PathsAndQueriesAreChecked) {
  EXPECT_EQ(service.get("/v1/nothing").status, 404);
  EXPECT_EQ(service.get("/v1/orders/42").status, 404);
  EXPECT_EQ(cancel("0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b").status, 404);
  EXPECT_EQ(service.send("DELETE", "/v1/orders", nullptr).status, 405);
  for (const char* path :
       {"/v1/orders?custom=c1", "/v1/orders?status=lost", "/v1/orders?limit=0",
        "/v1/orders?cursor=x", "/v1/orders?%ff=1", "/v1/stock?cursor=x", "/v1/stock/%00",
        "/v1/stock/%ff", "/v1/events?type=order.plaecd", "/v1/events?cursor=99"}) {
    EXPECT_EQ(service.get(path).status, 422) << path;
  }
}

TEST_F(BadInput, TheWireFormatIsChecked) {
  const std::string post =
      "POST /v1/stock/a/adjustments HTTP/1.1\r\nConnection: close\r\n"
      "Authorization: Bearer " +
      admin_key + "\r\n";
  EXPECT_THAT(raw_exchange("hello\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(raw_exchange(post + "X: " + std::string(20'000, 'x') + "\r\n\r\n"),
              StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(raw_exchange(post + "Transfer-Encoding: chunked\r\n\r\nfffffff\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(raw_exchange(post + "Transfer-Encoding: chunked\r\nExpect: 100-continue\r\n\r\n"
                                  "b\r\n{\"delta\":1}\r\n0\r\n\r\n"),
              testing::AllOf(StartsWith("HTTP/1.1 100"), HasSubstr("HTTP/1.1 201")));
  // A trailer is no header.
  EXPECT_THAT(raw_exchange("POST /v1/stock/a/adjustments HTTP/1.1\r\nConnection: close\r\n"
                           "Transfer-Encoding: chunked\r\n\r\nb\r\n{\"delta\":1}\r\n0\r\n"
                           "Authorization: Bearer " +
                           admin_key + "\r\n\r\n"),
              StartsWith("HTTP/1.1 401"));
}

}  // namespace
}  // namespace ordercast::test
