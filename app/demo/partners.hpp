#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "app/demo/tour.hpp"
#include "web/server/local_server.hpp"

namespace ordercast::demo {

// Three receivers of webhooks: a warehouse that is sound, an SMS gateway that hangs and recovers,
// and an accounts department that refuses one event until it is a dead letter.
class Partners {
 public:
  explicit Partners(Tour& tour);

  void act(Moment now);

 private:
  struct Subscription {
    std::string page;
    std::string secret;
  };

  void subscribe(const std::string& name, nlohmann::json settings);
  void receive(const HttpRequest& request, const Respond& respond);
  HttpResponse take_at_warehouse(const nlohmann::json& event);
  HttpResponse take_at_accounts(const nlohmann::json& event);

  Tour& tour_;
  std::mutex mutex_;
  std::map<std::string, Subscription> subscriptions_;
  bool has_seen_a_parcel_ = false;
  bool sms_hangs_ = false;
  std::vector<Respond> hanging_;
  std::string unlucky_order_;
  int refusals_ = 0;
  LocalServer server_;
};

}  // namespace ordercast::demo
