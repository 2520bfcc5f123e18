#include "actors/webhooks/dispatcher.hpp"

#include "actors/inspection/vitals.hpp"
#include "actors/runtime/background_thread.hpp"

namespace ordercast {

Dispatcher::~Dispatcher() {
  guarded([&] {
    for (const auto& [id, courier] : couriers_) courier->save_progress();
    if (worker_) store_->leave_workers(*worker_);
  });
  hand_over_attempts();
}

void Dispatcher::on(messages::Dispatch) {
  links_.dispatch.reset();
  guarded([&] {
    // Before anything is sent: a process that wakes from a pause learns here that its leases are
    // gone.
    if (steady_now() >= renew_at_) renew();
    // Raised before the couriers look at the outbox, so that no commit falls in between.
    *links_.wants_events = true;
    const Time now = clock_();
    const Time next = run_couriers();
    *links_.wants_events =
        std::ranges::any_of(couriers_, [](const auto& entry) { return entry.second->is_eager(); });
    if (next <= now) return links_.dispatch.set(self_.handle());
    if (next - now < limits::lease_renewal) wake_by(steady_now() + (next - now));
  });
  wake_by(renew_at_);
}

void Dispatcher::on(messages::DispatchTimer) {
  // An earlier timer may have replaced this one; then the one that counts is still to come.
  if (steady_now() >= timer_at_) timer_at_ = SteadyTime::max();
  hand_over_attempts();
  on(messages::Dispatch{});
}

void Dispatcher::on(messages::Delivered message) {
  constexpr std::size_t attempts_per_message = 500;
  const std::shared_ptr<Courier> courier = message.courier.lock();
  if (!courier) return;
  (message.result.attempt.is_success() ? links_.vitals->deliveries
                                       : links_.vitals->failed_deliveries)
      .Increment(message.delivery.shipment.size());
  guarded([&] { courier->finish(message.delivery, message.result, clock_(), attempts_); });
  if (attempts_.size() >= attempts_per_message) hand_over_attempts();
  wake_by(steady_now() + limits::progress_interval);
  links_.dispatch.set(self_.handle());
}

void Dispatcher::on(messages::RefreshEndpoints message) {
  guarded([&] {
    for (const auto& [id, courier] : couriers_) courier->save_progress();
    renew();
  });
  message.done->set_value();
  links_.dispatch.set(self_.handle());
}

// After an error nothing in memory is trusted. The next renewal starts over from what was saved.
void Dispatcher::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    if (worker_) spdlog::warn("webhook delivery starts over: {}", error.what());
    if (worker_ && Turn::current != nullptr) Turn::current->probe.note_restart();
    couriers_.clear();
    worker_.reset();
    store_->start_over();
  }
}

void Dispatcher::renew() {
  renew_at_ = steady_now() + limits::lease_renewal;
  if (!worker_) {
    become_background_thread();
    worker_ = store_->join_workers();
  }
  const std::optional<Holdings> holdings = store_->renew_leases(*worker_);
  if (!holdings) throw std::runtime_error("this process was too slow to keep its leases");

  std::map<std::string, std::shared_ptr<Courier>> kept;
  for (const Lease& lease : holdings->leases) {
    const std::shared_ptr<Courier> courier = courier_for(lease);
    if (!courier) continue;
    if (kept.size() < holdings->fair_share) {
      kept.emplace(lease.endpoint_id, courier);
      courier->expect_retries();
    } else {
      courier->save_progress();
      store_->give_back(lease);
    }
  }
  couriers_ = std::move(kept);
}

// Null if the endpoint has just been deleted.
std::shared_ptr<Courier> Dispatcher::courier_for(const Lease& lease) {
  const auto known = couriers_.find(lease.endpoint_id);
  const bool is_current = known != couriers_.end() && known->second->lease().epoch == lease.epoch;
  if (is_current && known->second->lease().endpoint_version == lease.endpoint_version) {
    return known->second;
  }
  const std::optional<StoredEndpoint> stored = store_->find_endpoint(lease.endpoint_id);
  if (!stored) return nullptr;
  if (!is_current) return std::make_shared<Courier>(*store_, *links_.tail, lease, *stored);
  known->second->change_to(*stored);
  return known->second;
}

Time Dispatcher::run_couriers() {
  Time next = Time::max();
  for (const auto& entry : couriers_) {
    const auto send = [&](std::shared_ptr<const Endpoint> endpoint, SharedEvents events,
                          Courier::Delivery delivery) {
      links_.transport->send(
          std::move(endpoint), std::move(events),
          [self = self_.handle(), courier = std::weak_ptr(entry.second),
           delivery = std::move(delivery)](DeliveryResult result) mutable {
            tell(self,
                 messages::Delivered{std::move(courier), std::move(delivery), std::move(result)});
          });
    };
    next = std::min(next, entry.second->work(clock_(), std::ref(send)));
  }
  std::erase_if(couriers_, [](const auto& entry) { return entry.second->has_lost_lease(); });
  return next;
}

void Dispatcher::wake_by(SteadyTime time) {
  if (time >= timer_at_) return;
  timer_at_ = time;
  tell_after(ceil<std::chrono::microseconds>(time - steady_now()), self_.handle(),
             messages::DispatchTimer{});
}

void Dispatcher::hand_over_attempts() {
  if (attempts_.empty()) return;
  if (*links_.log_backlog >= limits::unlogged_attempts) {
    dropped_attempts_ += std::exchange(attempts_, {}).size();
    return;
  }
  if (const std::size_t dropped = std::exchange(dropped_attempts_, 0); dropped > 0) {
    spdlog::warn("{} webhook attempts were not logged: the table store was behind", dropped);
  }
  *links_.log_backlog += attempts_.size();
  tell(links_.logger, messages::LogAttempts{std::exchange(attempts_, {})});
}

}  // namespace ordercast
