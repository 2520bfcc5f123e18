#include <future>

#include <boost/algorithm/string/replace.hpp>

#include "actors/inspection/vitals.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/test_database.hpp"
#include "web/api/api.hpp"
#include "web/http/fields.hpp"
#include "web/http/router.hpp"
#include "web/providers/stripe_routes.hpp"

namespace ordercast::fuzz {
namespace {

// The real routes of orders, payments and stock, on the real core and database.
class FuzzedShop {
 public:
  // The method, the target, one header and then the body, each on a line. ORDER and PAYMENT in the
  // target stand for the newest.
  void take(std::string_view text) {
    HttpRequest request{take_line(text), take_line(text)};
    boost::replace_first(request.target, "ORDER", order_);
    boost::replace_first(request.target, "PAYMENT", payment_);
    const std::string header = take_line(text);
    request.headers = {{"Authorization", "Bearer key"},
                       {header.substr(0, header.find(':')), header.substr(header.find(':') + 1)},
                       {"Idempotency-Key", std::to_string(++count_)}};
    request.body = text;

    const auto promise = std::make_shared<std::promise<HttpResponse>>();
    const Route& route = router_.match(request);
    router_.dispatch(route, std::move(request),
                     [promise](HttpResponse response) { promise->set_value(std::move(response)); });
    const HttpResponse response = promise->get_future().get();
    check(response.status < 500, response.body);
    if (response.status != 201) return;
    const Json created = Json::parse(response.body);
    if (route.path == "/v1/orders") order_ = created["id"];
    if (route.path.ends_with("/payments")) payment_ = created["id"];
  }

 private:
  Routes routes() {
    Routes all = stripe_routes(api_, &stripe_);
    for (const auto group : {order_routes, payment_routes, stock_routes, back_office_routes}) {
      std::ranges::move(group(api_), std::back_inserter(all));
    }
    return all;
  }

  std::string url_ = test::migrated_database();
  ActorRuntime runtime_;
  OutboxTail tail_;
  Core core_{runtime_, tail_, {.database_url = url_, .vitals = std::make_shared<Vitals>()}};
  DatabasePool pool_{url_, 1};
  Api api_{core_, pool_, false, false};
  // Only for its signatures: no payment may use it.
  StripeGateway stripe_{{"sk_test_1", "whsec_1", "http://127.0.0.1:1"}};
  Router router_{routes(), url_, "key"};
  std::string order_;
  std::string payment_;
  int count_ = 0;
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each seed is a head and a body.
const Target requests(
    "requests",
    {"POST\n/v1/stock/m/adjustments\n\n"
     R"({"delta":1000000,"location":"a","reason":"r"})",
     "POST\n/v1/stock/m%C3%BC/adjustments\nIdempotency-Key:\"k\"\n"
     R"({"set":5,"expected_on_hand":0})",
     "POST\n/v1/stock/m/transfers\n\n"
     R"({"from":"a","to":"b","quantity":1})",
     "PUT\n/v1/stock/m/policy\n\n"
     R"({"backorder_limit":9,"low_stock_threshold":1,"location_priority":["b"]})",
     "POST\n/v1/orders\ntraceparent:00-0123456789abcdef0123456789abcdef-0123456789abcdef-01\n"
     R"({"customer_id":"c","currency":"USD","hold_seconds":900,"shipping_amount":5,"reference":"r",)"
     R"("contact":{"email":"\u00e9"},"metadata":{"a":[1.5]},)"
     R"("lines":[{"sku":"m","quantity":3,"unit_price":999,"discount":1,"tax":2}]})",
     "POST\n/v1/orders/ORDER/amendments\n\n"
     R"({"lines":[{"line_id":1,"quantity":4}]})",
     "POST\n/v1/orders/ORDER/payments\n\n"
     R"({"provider":"manual","capture":"manual"})",
     "POST\n/v1/payments/PAYMENT/captures\n\n"
     R"({"amount":100})",
     "POST\n/v1/orders/ORDER/shipments\n\n"
     R"({"carrier":"c","lines":[{"line_id":1,"quantity":1}]})",
     "POST\n/v1/orders/ORDER/returns\n\n"
     R"({"restock":true,"refund":true})",
     "POST\n/v1/orders/ORDER/cancellations\n\n"
     R"({"reason":"r"})",
     "POST\n/v1/payments/PAYMENT/refunds\n\n"
     R"({"amount":1})",
     "POST\n/v1/inbound/stripe\nStripe-Signature:t=1800000000,v1=00ff,v0=1\n{}",
     "GET\n/v1/"
     "orders?status=confirmed&from=0001-01-01T00:00:00Z&to=9999-12-31T23:59:59-01:00&limit=2",
     "GET\n/v1/ledger/entries?from=2026-01-01T00:00:00Z&cursor=1&limit=2",
     "GET\n/v1/attention?cursor=d0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b7",
     "GET\n/v1/stock?cursor=6d&limit=1"},
    [](std::string_view text) {
      // Not static: CAF needs its own thread-local state to shut down.
      thread_local FuzzedShop shop;
      shop.take(text);
    });
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace
}  // namespace ordercast::fuzz
