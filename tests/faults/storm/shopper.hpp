#pragma once

#include <atomic>
#include <map>
#include <random>

#include "tests/support/service/api_client.hpp"

namespace ordercast::test {

// What a shopper was told, and so what the shop must end up with.
struct History {
  struct Order {
    std::string status;
    std::int64_t captured = 0;
    std::int64_t refunded = 0;
  };

  std::map<std::string, Order> orders;
  // By SKU.
  std::map<std::string, std::int64_t> on_hand;

  void absorb(History other);
};

struct Tally {
  std::atomic<int> acknowledged = 0;
  std::atomic<int> unanswered = 0;
};

// Takes orders through random lives. As the docs advise, it repeats a request under the same key
// until one of the processes gives a definite answer.
class Shopper {
 public:
  Shopper(std::vector<ApiClient> services, std::uint32_t seed, Tally& tally)
      : services_(std::move(services)), random_(seed), tally_(tally) {}

  void restock(const std::string& sku, int delta);
  // Throws if an answer is not what this life allows.
  void live_one_order();

  History history;

 private:
  std::string pay(const std::string& order_path, History::Order& order);
  Response change(const std::string& path, const Json& body, const std::vector<int>& allowed);
  Response until_answered(const std::string& method, const std::string& path, const Json& body,
                          const NamedValues& headers = {});
  bool one_in(unsigned many) { return random_() % many == 0; }

  std::vector<ApiClient> services_;
  std::size_t favourite_ = 0;
  std::mt19937 random_;
  Tally& tally_;
};

}  // namespace ordercast::test
