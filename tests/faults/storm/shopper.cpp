#include "tests/faults/storm/shopper.hpp"

#include <fmt/core.h>

#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

void require(bool holds, const std::string& what, const Response& response) {
  if (!holds)
    throw std::runtime_error(fmt::format("{}: {} {}", what, response.status, response.text));
}

}  // namespace

void History::absorb(History other) {
  orders.merge(other.orders);
  for (const auto& [sku, units] : other.on_hand) on_hand[sku] += units;
}

void Shopper::restock(const std::string& sku, int delta) {
  change("/v1/stock/" + sku + "/adjustments", {{"delta", delta}}, {201});
  history.on_hand[sku] += delta;
}

void Shopper::live_one_order() {
  if (one_in(6)) restock("scarce", 1);
  Basket basket{{"plenty", 1 + random_() % 3}};
  if (one_in(2)) basket.emplace_back("scarce", 1);
  const bool is_abandoned = one_in(8);
  const Response placed = change(
      "/v1/orders", order_of(basket, {{"hold_seconds", is_abandoned ? 1 : 86'400}}), {201, 409});
  if (placed.status == 409) {
    require(placed.code() == "out_of_stock", "refused for another reason", placed);
    history.orders[placed.body.at("order_id")] = {"rejected"};
    return;
  }
  const std::string path = "/v1/orders/" + placed.id();
  History::Order& order = history.orders[placed.id()] = {"expired"};
  favourite_ += int(one_in(4));
  const Response read = until_answered("GET", path, nullptr);
  require(read.status == 200 && read.body["version"] >= placed.body["version"], "a stale read",
          read);
  if (is_abandoned) return;

  const std::string payment = one_in(6) ? "" : pay(path, order);
  if (order.captured == 0 || one_in(3)) {
    change(path + "/cancellations", Json::object(), {201, 202});
    order = {"cancelled", order.captured, order.captured};
    return;
  }
  change(path + "/shipments", Json::object(), {201});
  order.status = "shipped";
  for (const auto& [sku, units] : basket) history.on_hand[sku] -= units;
  if (one_in(2)) return;
  change(payment + "/refunds", {{"amount", 300}}, {201, 202});
  order.refunded = 300;
}

// Returns the payment's path once the provider has answered.
std::string Shopper::pay(const std::string& order_path, History::Order& order) {
  const std::string method = one_in(8) ? "declined" : one_in(12) ? "lost_reply" : "ok";
  const Json body = method == "ok" && one_in(2)
                        ? Json{{"provider", "manual"}}
                        : Json{{"provider", "sandbox"}, {"payment_method", method}};
  const Response answer =
      change(order_path + "/payments", body, {202, method == "declined" ? 402 : 201});
  Response now{};
  const bool has_settled = eventually([&] {
    now = until_answered("GET", order_path, nullptr);
    if (now.body["payment_status"] != "pending") return true;
    require(answer.status == 202, "pending after a definite answer", now);
    std::this_thread::sleep_for(100ms);
    return false;
  });
  require(has_settled && (now.body["payment_status"] == "paid") == (method != "declined"),
          "not what the provider said", now);
  if (method == "declined") return "";
  order.captured = now.body["total"];
  return "/v1/payments/" + now.body["payment_id"].get<std::string>();
}

Response Shopper::change(const std::string& path, const Json& body,
                         const std::vector<int>& allowed) {
  const NamedValues key = idempotency_key();
  Response answer = until_answered("POST", path, body, key);
  require(std::ranges::count(allowed, answer.status) == 1, path, answer);
  ++tally_.acknowledged;
  if (one_in(5)) {
    const Response repeat = until_answered("POST", path, body, key);
    require(repeat.status == answer.status && repeat.text == answer.text,
            "a repeat differs from " + answer.text, repeat);
  }
  return answer;
}

// A request that it gives up on stays on its way, as a real client's would.
Response Shopper::until_answered(const std::string& method, const std::string& path,
                                 const Json& body, const NamedValues& headers) {
  Response response{};
  const bool is_answered = eventually([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(random_() % 60));
    auto pending = services_[favourite_ % services_.size()].start(
        method, path, body.is_null() ? "" : body.dump(), headers);
    response = pending.wait_for(1500ms) == std::future_status::ready ? pending.get() : Response{};
    if (response.status != 0 && response.status != 503) return true;
    ++tally_.unanswered;
    ++favourite_;
    return false;
  });
  require(is_answered, "no answer to " + path, response);
  return response;
}

}  // namespace ordercast::test
