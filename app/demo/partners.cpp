#include "app/demo/partners.hpp"

#include <fmt/core.h>

#include "app/demo/shoppers.hpp"
#include "persistence/forms/json_tree.hpp"
#include "persistence/system/clock.hpp"
#include "web/http/problem.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast::demo {
namespace {

constexpr Moment outage_start = std::chrono::seconds(40);
constexpr Moment outage_end = std::chrono::seconds(70);
constexpr int retries_at_accounts = 2;

}  // namespace

Partners::Partners(Tour& tour)
    : tour_(tour),
      server_("127.0.0.1:0",
              {{"POST", "/{partner}", std::nullopt, std::bind_front(&Partners::receive, this)}}) {
  subscribe("warehouse", {{"description", "Warehouse"}, {"event_types", {"order.*", "stock.*"}}});
  subscribe("sms", {{"description", "SMS gateway"},
                    {"event_types", {"notification.requested"}},
                    {"timeout_seconds", 2},
                    {"retry_schedule_seconds", std::vector(20, 5)}});
  subscribe("accounts", {{"description", "Accounts"},
                         {"event_types", {"order.placed", "order.paid", "payment.refunded"}},
                         {"retry_schedule_seconds", std::vector(retries_at_accounts, 1)}});
}

void Partners::subscribe(const std::string& name, nlohmann::json settings) {
  const std::lock_guard lock(mutex_);
  settings["url"] = server_.url() + '/' + name;
  const nlohmann::json endpoint = tour_.call("POST", "/v1/webhook-endpoints", settings);
  subscriptions_[name] = {"/webhooks/" + endpoint.at("id").get<std::string>(),
                          endpoint.at("secret")};
}

void Partners::act(Moment now) {
  const Moment in_round = now % round_length;
  if (in_round != outage_start && in_round != outage_end) return;
  const std::lock_guard lock(mutex_);
  sms_hangs_ = in_round == outage_start;
  for (const Respond& respond : std::exchange(hanging_, {})) respond({504});
  tour_.tell(sms_hangs_ ? "The SMS gateway hangs. Its messages wait, and orders go on."
                        : "The SMS gateway is back, and gets what it missed.",
             subscriptions_.at("sms").page);
}

void Partners::receive(const HttpRequest& request, const Respond& respond) {
  const std::lock_guard lock(mutex_);
  const auto partner = subscriptions_.find(*find_value(request.path, "partner"));
  if (partner == subscriptions_.end()) throw not_found("partner");
  if (auto fault =
          signature_fault(partner->second.secret, request.headers, request.body, system_time())) {
    throw Problem(401, "invalid_signature", std::move(*fault));
  }
  const auto event = parse_json(request.body);
  if (partner->first == "warehouse") return respond(take_at_warehouse(event));
  if (partner->first == "accounts") return respond(take_at_accounts(event));
  if (sms_hangs_) return hanging_.push_back(respond);
  respond({204});
}

HttpResponse Partners::take_at_warehouse(const nlohmann::json& event) {
  if (event.at("type") == "order.shipped" && !std::exchange(has_seen_a_parcel_, true)) {
    tour_.tell("The warehouse got its first order.shipped. Follow that order from its request on:",
               "/orders/" + event.at("subject").get<std::string>());
  }
  return {204};
}

HttpResponse Partners::take_at_accounts(const nlohmann::json& event) {
  const std::string order = event.value("subject", "");
  if (event.at("type") == "order.placed" &&
      event.at("data").value("reference", "") == unlucky_reference) {
    unlucky_order_ = order;
  }
  if (event.at("type") != "order.paid" || order != unlucky_order_ ||
      refusals_ > retries_at_accounts) {
    return {204};
  }
  if (++refusals_ > retries_at_accounts) {
    tour_.tell(fmt::format("Accounts refused order {} until it became a dead letter. They have "
                           "mended the fault, so replay it:",
                           unlucky_reference),
               subscriptions_.at("accounts").page);
  }
  return {500, R"({"error":"the booking period is locked"})"};
}

}  // namespace ordercast::demo
