#pragma once

#include <functional>
#include <memory>
#include <random>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/webhooks/delivery_queue.hpp"
#include "actors/webhooks/transport.hpp"
#include "domain/webhooks/retry_rules.hpp"
#include "persistence/webhooks/relay_store.hpp"

namespace ordercast {

// Delivers to one endpoint for as long as one lease lasts.
//
// The cursor reads ahead into the queue. When an event fails, its key leaves the queue and gets a
// failure row; the cursor then passes over that key, and the row alone remembers how far it has
// come. So the memory that an endpoint takes is bounded, however far behind it is.
class Courier {
 public:
  // A request that has been sent.
  struct Delivery {
    DeliveryQueue::Shipment shipment;
    Time sent_at;
    bool is_probe;
  };
  using Send = std::function<void(std::shared_ptr<const Endpoint>, SharedEvents, Delivery)>;

  Courier(RelayStore& store, const OutboxTail& tail, Lease lease, const StoredEndpoint& stored);

  const Lease& lease() const { return lease_; }
  bool has_lost_lease() const { return has_lost_lease_; }
  // True if a new event could be sent at once.
  bool is_eager() const;

  void change_to(const StoredEndpoint& stored);
  // For when someone else may have made a failure due, as a replay does.
  void expect_retries() { next_retry_at_ = Time::min(); }

  // Sends what may be sent now. Returns when to be called again, if nothing happens before.
  Time work(Time now, const Send& send);
  // Adds the delivery's attempts to `log`.
  void finish(const Delivery& delivery, const DeliveryResult& result, Time now,
              std::vector<Attempt>& log);
  void save_progress();

 private:
  bool is_active() const;
  bool may_read_ahead() const;
  void read_ahead();
  void load_due_retries(Time now);
  void continue_key(const std::string& key, const Failure& failure);
  std::optional<Time> next_send_at() const;
  void send_ready(Time now, const Send& send);
  void succeed(const DeliveryQueue::Shipment& shipment, Time now);
  void fail(const Delivery& delivery, const DeliveryResult& result, Time now);
  void hold_back(const StoredEvent& event, const DeliveryResult& result, Time now);
  Position cursor() const;
  bool has_unsaved_progress() const;

  RelayStore& store_;
  const OutboxTail& tail_;
  Lease lease_;
  bool has_lost_lease_ = false;
  std::shared_ptr<const Endpoint> endpoint_;
  std::vector<std::string> types_;

  Position read_position_;
  DeliveryQueue queue_;
  int in_flight_ = 0;
  CircuitBreaker breaker_;
  Pace pace_;

  // While false, no page needs to be checked for keys that are held back.
  bool may_have_failures_ = true;
  Time next_retry_at_ = Time::min();
  Progress unsaved_;
  Time saved_at_;
  bool is_gone_ = false;
  std::minstd_rand jitter_;
};

}  // namespace ordercast
