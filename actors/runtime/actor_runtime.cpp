#include "actors/runtime/actor_runtime.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/policy/work_sharing.hpp>
#include <caf/scheduler/coordinator.hpp>
#include <caf/scheduler/test_coordinator.hpp>
#include <caf/scoped_actor.hpp>

namespace ordercast {
namespace {

// Work sharing, because the default, work stealing, polls while idle.
//
// CAF tells its clock's thread of every actor that ends, to cancel its timeouts, which is a context
// switch for each order. Actors here have no timeouts, only delayed messages; so this scheduler's
// clock passes those on and drops the cancellations.
class Scheduler final : public caf::scheduler::coordinator<caf::policy::work_sharing> {
 public:
  using coordinator::coordinator;

  static caf::actor_system::module* make(caf::actor_system& system, caf::detail::type_list<>) {
    return new Scheduler(system);
  }

 protected:
  caf::detail::thread_safe_actor_clock& clock() noexcept override { return quiet_clock_; }

 private:
  using Clock = caf::detail::thread_safe_actor_clock;

  struct QuietClock final : Clock {
    explicit QuietClock(Clock& running) : running(running) {}

    using Clock::schedule_message;
    void schedule_message(time_point time, caf::strong_actor_ptr receiver,
                          caf::mailbox_element_ptr message) override {
      running.schedule_message(time, std::move(receiver), std::move(message));
    }
    void cancel_timeouts(caf::abstract_actor*) override {}

    Clock& running;
  };

  QuietClock quiet_clock_{coordinator::clock()};
};

struct RuntimeConfig : caf::actor_system_config {
  explicit RuntimeConfig(ActorRuntime::Scheduling scheduling)
      : is_stepped(scheduling == ActorRuntime::Scheduling::stepped) {
    is_stepped ? set("scheduler.policy", caf::atom("testing")) : load<Scheduler>();
    // Every change passes through the one journal, so more workers only add hand-overs.
    set("scheduler.max-threads", 1);
    // Takes turns often enough that no busy actor starves the others.
    set("scheduler.max-throughput", 4096);
  }

  bool is_stepped;
  // Here because the configuration is what every actor can reach.
  mutable Census census;
};

const RuntimeConfig& config_of(caf::actor_system& system) {
  return static_cast<const RuntimeConfig&>(system.config());
}

}  // namespace

struct ActorRuntime::Parts {
  explicit Parts(Scheduling scheduling) : config(scheduling) {}

  RuntimeConfig config;
  caf::actor_system system{config};
};

ActorRuntime::ActorRuntime(Scheduling scheduling) : parts_(std::make_unique<Parts>(scheduling)) {}
ActorRuntime::~ActorRuntime() = default;

caf::actor_system& ActorRuntime::system() {
  return parts_->system;
}

Census& ActorRuntime::census() {
  return parts_->config.census;
}

Census& census_of(caf::actor_system& system) {
  return config_of(system).census;
}

bool is_stepped(caf::actor_system& system) {
  return config_of(system).is_stepped;
}

void await_end(caf::actor_system& system, const caf::actor& actor) {
  if (!is_stepped(system)) return caf::scoped_actor(system)->wait_for(actor);
  auto& scheduler = static_cast<caf::scheduler::test_coordinator&>(system.scheduler());
  while (scheduler.prioritize(actor)) scheduler.run_once();
}

}  // namespace ordercast
