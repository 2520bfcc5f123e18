#pragma once

#include <memory>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/actor_runtime.hpp"
#include "actors/webhooks/transport.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/webhooks/relay_store.hpp"

namespace ordercast {

class Vitals;

// Delivers the outbox to this process's share of the webhook endpoints. It has its own thread and
// connections, so no endpoint can slow an order. Safe to use from any thread.
class Relay {
 public:
  Relay(ActorRuntime& runtime, OutboxTail& tail, RelayStorage storage, WebhookTransport& transport,
        Vitals& vitals, Clock clock = system_time);
  ~Relay();

  // Saves progress and takes in changes to endpoints, and blocks until it has. Other processes
  // notice a change within limits::lease_renewal.
  void refresh();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace ordercast
