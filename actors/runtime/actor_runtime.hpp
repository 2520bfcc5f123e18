#pragma once

#include <memory>

namespace caf {
class actor_system;  // NOLINT(readability-identifier-naming)
}

namespace ordercast {

// The process's CAF actor system. It must outlive everything that spawns actors on it.
class ActorRuntime {
 public:
  ActorRuntime();
  ~ActorRuntime();

  caf::actor_system& system();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ordercast
