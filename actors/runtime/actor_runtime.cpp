#include "actors/runtime/actor_runtime.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>

namespace ordercast {
namespace {

struct RuntimeConfig : caf::actor_system_config {
  RuntimeConfig() {
    // The default, work stealing, polls while idle.
    set("scheduler.policy", caf::atom("sharing"));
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
