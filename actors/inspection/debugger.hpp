#pragma once

#include <map>
#include <mutex>
#include <stdexcept>

#include <boost/describe/enum.hpp>

#include "actors/core/core.hpp"

namespace ordercast {

enum class DebugAction { trace, untrace, pause, step, resume, stop, reload };
BOOST_DESCRIBE_ENUM(DebugAction, trace, untrace, pause, step, resume, stop, reload)

struct DebugRefusal : std::runtime_error {
  DebugRefusal(std::string stable_code, const std::string& detail)
      : std::runtime_error(detail), code(std::move(stable_code)) {}

  std::string code;
};

// Traces, pauses and restarts actors, and keeps those that it watches running. Safe to use from any
// thread.
class Debugger {
 public:
  explicit Debugger(Core& core) : core_(core) {}

  // `probe` is null for an actor that is not running.
  std::vector<DebugAction> actions_for(const ActorKind& kind, const Probe* probe) const;
  // Blocks for a moment. Throws DebugRefusal.
  void act(ActorKind& kind, const std::string& id, DebugAction action, std::chrono::seconds time);
  // Ends the pauses and traces that have run out.
  void sweep();

 private:
  Attendance attend(const ActorKind& kind, const std::string& id, Errand errand);
  void watch(Attendance actor, DebugAction action, std::chrono::seconds time);

  Core& core_;
  std::mutex mutex_;
  // Each with its pin.
  std::map<SharedProbe, std::shared_ptr<const void>> watched_;
};

}  // namespace ordercast
