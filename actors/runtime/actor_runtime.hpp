#pragma once

#include <memory>

#include "actors/runtime/census.hpp"

namespace caf {
class actor;         // NOLINT(readability-identifier-naming)
class actor_system;  // NOLINT(readability-identifier-naming)
}  // namespace caf

namespace ordercast {

// The process's CAF actor system. It must outlive everything that spawns actors on it.
class ActorRuntime {
 public:
  // `stepped` has no threads and no clock of its own: a simulation runs each message by hand,
  // through CAF's test coordinator.
  enum class Scheduling { threads, stepped };

  explicit ActorRuntime(Scheduling scheduling = Scheduling::threads);
  ~ActorRuntime();

  caf::actor_system& system();
  Census& census();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// For the system of an ActorRuntime.
Census& census_of(caf::actor_system& system);
bool is_stepped(caf::actor_system& system);
void await_end(caf::actor_system& system, const caf::actor& actor);

}  // namespace ordercast
