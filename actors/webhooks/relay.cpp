#include "actors/webhooks/relay.hpp"

#include "actors/webhooks/dispatcher.hpp"

namespace ordercast {

struct Relay::Running {
  caf::actor_system& system;
  std::atomic<std::size_t> log_backlog = 0;
  std::atomic<bool> wants_events = false;
  AttemptLogger::Handle logger;
  Dispatcher::Handle dispatcher;
  OutboxTail::Subscription growth;
};

Relay::Relay(ActorRuntime& runtime, OutboxTail& tail, RelayStorage storage,
             WebhookTransport& transport, Vitals& vitals, Clock clock)
    : running_(std::make_unique<Running>(runtime.system())) {
  Running& running = *running_;
  const Alarm<messages::Dispatch> dispatch;
  running.logger = spawn_actor<AttemptLogger, own_thread>(
      running.system, std::move(storage.log_attempts), &running.log_backlog);
  running.dispatcher = spawn_actor<Dispatcher, own_thread>(
      running.system,
      Dispatcher::Links{&tail, &transport, &vitals, running.logger, &running.log_backlog, dispatch,
                        &running.wants_events},
      std::move(storage.store), std::move(clock));
  running.growth = tail.on_growth([&running, dispatch] {
    if (running.wants_events) dispatch.set(running.dispatcher);
  });
  dispatch.set(running.dispatcher);
}

Relay::~Relay() {
  running_->growth.reset();
  // One after the other, so that the dispatcher's last attempts can still be logged.
  finish_actor(running_->system, running_->dispatcher);
  finish_actor(running_->system, running_->logger);
}

void Relay::refresh() {
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> refreshed = done->get_future();
  tell(running_->dispatcher, messages::RefreshEndpoints{done});
  refreshed.wait_for(limits::lease_time);
}

}  // namespace ordercast
