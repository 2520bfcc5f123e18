#pragma once

#include <memory>
#include <string>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/actor_runtime.hpp"
#include "actors/webhooks/transport.hpp"
#include "persistence/system/clock.hpp"

namespace ordercast {

class Vitals;

// Delivers the outbox to this process's share of the webhook endpoints. It has its own thread and
// connections, so no endpoint can slow an order. Safe to use from any thread.
class Relay {
 public:
  Relay(ActorRuntime& runtime, OutboxTail& tail, tables::WideTables& tables,
        WebhookTransport& transport, Vitals& vitals, const std::string& database_url,
        Clock clock = system_time);
  ~Relay();

  // Saves progress and takes in changes to endpoints, and blocks until it has. Other processes
  // notice a change within limits::lease_renewal.
  void refresh();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace ordercast
