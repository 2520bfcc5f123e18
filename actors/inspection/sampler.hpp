#pragma once

#include "actors/inspection/monitor.hpp"
#include "actors/runtime/host.hpp"

namespace ordercast {
namespace messages {
struct TakeSample {};
}  // namespace messages

// Reads every counter once a second. It never blocks.
class Sampler {
 public:
  using Handle = ActorOf<messages::TakeSample>;
  static constexpr const char* name = "sampler";

  Sampler(Self<Handle> self, Monitor::Watched* watched) : self_(self), watched_(*watched) {}

  static void take_reading(Monitor::Watched& watched) {
    watched.pulse.add(std::make_shared<const Reading>(
        watched.census, watched.vitals, watched.pulse.readers(), watched.core.is_writer()));
  }

  void on(messages::TakeSample again) {
    take_reading(watched_);
    watched_.debugger.sweep();
    tell_after(limits::sample_interval, self_.handle(), again);
  }

 private:
  Self<Handle> self_;
  Monitor::Watched& watched_;
};

}  // namespace ordercast
