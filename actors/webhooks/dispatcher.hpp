#pragma once

#include <future>
#include <map>

#include "actors/runtime/alarm.hpp"
#include "actors/webhooks/attempt_logger.hpp"
#include "actors/webhooks/courier.hpp"
#include "actors/webhooks/relay.hpp"

namespace ordercast {
namespace messages {

struct Dispatch {};
struct DispatchTimer {};
struct Delivered {
  // The courier that sent it, which may have lost its lease since.
  std::weak_ptr<Courier> courier;
  Courier::Delivery delivery;
  DeliveryResult result;
};
struct RefreshEndpoints {
  std::shared_ptr<std::promise<void>> done;
};

}  // namespace messages

// The relay's actor: it holds this process's leases, and runs a courier for each.
class Dispatcher {
 public:
  using Handle = ActorOf<messages::Dispatch, messages::DispatchTimer, messages::Delivered,
                         messages::RefreshEndpoints>;
  static constexpr const char* name = "webhook_dispatcher";

  struct Links {
    const OutboxTail* tail;
    WebhookTransport* transport;
    Vitals* vitals;
    AttemptLogger::Handle logger;
    std::atomic<std::size_t>* log_backlog;
    Alarm<messages::Dispatch> dispatch;
    // While no courier is eager, a commit need not wake this actor.
    std::atomic<bool>* wants_events;
  };

  Dispatcher(Self<Handle> self, Links links, std::unique_ptr<RelayStore> store, Clock clock)
      : self_(self), links_(std::move(links)), store_(std::move(store)), clock_(std::move(clock)) {}
  ~Dispatcher();

  void on(messages::Dispatch);
  void on(messages::DispatchTimer);
  void on(messages::Delivered message);
  void on(messages::RefreshEndpoints message);

  void report(SelfReport& report) const {
    report.gauges = {{"leased_endpoints", std::ssize(couriers_)}};
  }

 private:
  using SteadyTime = std::chrono::steady_clock::time_point;

  SteadyTime steady_now() const { return self_.system().clock().now(); }
  void guarded(const std::function<void()>& work);
  void renew();
  std::shared_ptr<Courier> courier_for(const Lease& lease);
  Time run_couriers();
  void wake_by(SteadyTime time);
  void hand_over_attempts();

  Self<Handle> self_;
  Links links_;
  std::unique_ptr<RelayStore> store_;
  Clock clock_;
  std::optional<std::string> worker_;
  SteadyTime renew_at_;
  SteadyTime timer_at_ = SteadyTime::max();
  // By endpoint id.
  std::map<std::string, std::shared_ptr<Courier>> couriers_;
  std::vector<Attempt> attempts_;
  std::size_t dropped_attempts_ = 0;
};

}  // namespace ordercast
