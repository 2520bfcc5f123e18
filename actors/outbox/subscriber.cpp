#include "actors/outbox/subscriber.hpp"

#include "actors/runtime/alarm.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace messages {
struct ReadOn {};
}  // namespace messages

namespace {

using namespace std::chrono_literals;

class Follower {
 public:
  using Handle = ActorOf<messages::ReadOn>;
  using Pausable = messages::ReadOn;
  static constexpr const char* name = "subscriber";

  Follower(Self<Handle> self, const OutboxTail* tail, SubscriberSettings settings,
           Alarm<messages::ReadOn> alarm)
      : self_(self), tail_(*tail), settings_(std::move(settings)), alarm_(std::move(alarm)) {}

  void on(messages::ReadOn) {
    std::optional<Position> position;
    try {
      if (settings_.is_ready()) position = take_a_stretch();
    } catch (const std::exception& error) {
      spdlog::warn("the subscriber {} will try again: {}", settings_.name, error.what());
    }
    alarm_.reset();
    if (!position) return alarm_.set(self_.handle(), 1s);
    position_ = *position;
    if (const std::int64_t lag = tail_.head() - position_; lag > 0) {
      alarm_.set(self_.handle(), std::cmp_less(lag, stretch_length) ? gathering_time : 0ms);
    }
  }

  void report(SelfReport& report) const { report.gauges = {{"position", position_}}; }

  // Long enough for many commits to share one round.
  static constexpr auto gathering_time = 100ms;

 private:
  static constexpr std::size_t stretch_length = 4'000;

  Position take_a_stretch() {
    OutboxTail::Stretch stretch{};
    database_.forget_if_closed();
    database_.transaction([&] {
      const Position from = lock_reader(database_, settings_.name);
      stretch = tail_.read_types(database_, settings_.types, from, stretch_length);
      if (stretch.events.empty()) {
        commit_without_flush(database_);
      } else {
        settings_.handle(database_, stretch.events);
      }
      if (stretch.through > from) move_reader(database_, settings_.name, stretch.through);
    });
    return stretch.through;
  }

  Self<Handle> self_;
  const OutboxTail& tail_;
  SubscriberSettings settings_;
  Alarm<messages::ReadOn> alarm_;
  Database database_{settings_.database_url};
  Position position_ = 0;
};

}  // namespace

struct Subscriber::Running {
  caf::actor_system& system;
  Follower::Handle actor;
  OutboxTail::Subscription growth;
};

Subscriber::Subscriber(ActorRuntime& runtime, OutboxTail& tail, SubscriberSettings settings) {
  Database database(settings.database_url);
  create_reader(database, settings.name);
  const Alarm<messages::ReadOn> alarm;
  const SharedProbe probe = runtime.census().system_probe(Follower::name, settings.name);
  const auto actor = spawn_probed<Follower, own_thread>(runtime.system(), probe, &tail,
                                                        std::move(settings), alarm);
  running_ = std::make_unique<Running>(
      runtime.system(), actor, tail.on_growth([=] { alarm.set(actor, Follower::gathering_time); }));
  alarm.set(actor);
}

Subscriber::~Subscriber() {
  running_->growth.reset();
  stop_actors(running_->system, running_->actor);
}

}  // namespace ordercast
