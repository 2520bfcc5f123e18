#pragma once

#include <mutex>
#include <optional>

#include "tests/support/service/shop_test.hpp"
#include "web/server/local_server.hpp"

namespace ordercast::test {

struct Received {
  HttpRequest request;
  // One, unless it was a batch.
  std::vector<Json> events;
  std::chrono::steady_clock::time_point time;
  // Zero while it is unanswered.
  int status;

  std::string header(std::string_view name) const;
  std::string key() const { return events.at(0).at("partitionkey"); }
};

// A webhook receiver on loopback that remembers every request.
class Receiver {
 public:
  // No response leaves the request hanging until `answer_hanging`.
  using Behaviour = std::function<std::optional<HttpResponse>(const Received&)>;

  explicit Receiver(const std::string& address = "127.0.0.3:0");

  std::string url() const { return server_.url() + "/hook"; }
  void behave(Behaviour behaviour);
  void answer_all_with(int status);
  void hang();
  void answer_hanging(int status);

  std::size_t request_count() const;
  std::vector<Received> requests() const;
  // The events of the requests that got a 2xx, in order of arrival.
  std::vector<Json> accepted() const;
  // Their types, for one partition key.
  std::vector<std::string> accepted_types(const std::string& key) const;
  [[nodiscard]] bool accepts(std::size_t distinct_events) const;
  // Repeats are allowed; an event that arrives before an earlier one of its key is not.
  void expect_first_arrivals_in_order() const;

 private:
  void receive(HttpRequest request, const Respond& respond);

  mutable std::mutex mutex_;
  Behaviour behaviour_ = [](const Received&) { return HttpResponse{204}; };
  std::vector<Received> requests_;
  std::vector<std::pair<std::size_t, Respond>> hanging_;
  LocalServer server_;
};

// A shop that may send webhooks to loopback, and a receiver for them.
class WebhookTest : public ShopTest {
 protected:
  WebhookTest() : ShopTest({"--allow-webhook-networks", "127.0.0.0/8"}) {}

  // Registers the receiver, and sets `path` and `secret`.
  void subscribe(const Json& settings = Json::object());
  Json endpoint() const { return service.read(path); }
  std::vector<Json> dead_letters() const { return service.read_all(path + "/dead-letters"); }
  // One stock.adjusted for each of that many SKUs, named from 0.
  void adjust_skus(int count) const;

  Receiver receiver;
  std::string path;
  std::string secret;
};

}  // namespace ordercast::test
