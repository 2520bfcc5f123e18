#include "actors/runtime/actor_runtime.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/policy/work_sharing.hpp>
#include <caf/scheduler/coordinator.hpp>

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
  RuntimeConfig() {
    load<Scheduler>();
    // Every change passes through the one journal, so more workers only add hand-overs.
    set("scheduler.max-threads", 1);
    // Takes turns often enough that no busy actor starves the others.
    set("scheduler.max-throughput", 4096);
  }
};

}  // namespace

struct ActorRuntime::Parts {
  RuntimeConfig config;
  caf::actor_system system{config};
};

ActorRuntime::ActorRuntime() : parts_(std::make_unique<Parts>()) {}
ActorRuntime::~ActorRuntime() = default;

caf::actor_system& ActorRuntime::system() {
  return parts_->system;
}

}  // namespace ordercast
