#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/actor_runtime.hpp"

namespace ordercast {

struct SubscriberSettings {
  // Of its cursor, as /v1/readers shows it.
  std::string name;
  std::string database_url;
  // As in the event catalogue; internal types too.
  std::vector<std::string> types;
  // Gets committed events in order, from the first. It runs in the transaction that moves the
  // cursor, so what it writes through that connection happens exactly once. If it throws, it gets
  // the same events again a second later.
  std::function<void(Database&, const SharedEvents&)> handle;
  // While this is false, the subscriber waits.
  std::function<bool()> is_ready = [] { return true; };
};

// An actor that follows the outbox on a thread and a connection of its own, so however slow it is
// it holds up no order. Several processes may run the same subscriber.
class Subscriber {
 public:
  Subscriber(ActorRuntime& runtime, OutboxTail& tail, SubscriberSettings settings);
  ~Subscriber();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace ordercast
