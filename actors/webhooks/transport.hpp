#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "domain/webhooks/endpoint.hpp"
#include "persistence/webhooks/attempt_log.hpp"

namespace ordercast {

struct DeliveryResult {
  AttemptResult attempt;
  std::optional<std::chrono::seconds> retry_after;
  // An event could not be encoded, so nothing was sent and no retry can help.
  bool is_damaged = false;
};

// The way to endpoints.
class WebhookTransport {
 public:
  using Done = std::function<void(DeliveryResult)>;

  virtual ~WebhookTransport() = default;

  // Sends the events in one request. Must not block. Calls `done` once, from any thread.
  virtual void send(std::shared_ptr<const Endpoint> endpoint, SharedEvents events, Done done) = 0;
};

}  // namespace ordercast
