#pragma once

#include "actors/inspection/monitor.hpp"
#include "actors/inspection/trouble_finder.hpp"
#include "actors/runtime/host.hpp"

namespace ordercast {
namespace messages {
struct Patrol {};
}  // namespace messages

// Follows the readers' lag and, on the writer, raises and clears alarms.
class Watchman {
 public:
  using Handle = ActorOf<messages::Patrol>;
  static constexpr const char* name = "watchman";

  Watchman(Self<Handle> self, Monitor::Watched* watched, const std::string& database_url)
      : self_(self), watched_(*watched), database_(database_url) {}

  void on(messages::Patrol again);
  void report(SelfReport& report) const { report.gauges = {{"alarms_raised", alarms_}}; }

 private:
  void settle_alarms(std::vector<ReaderProgress> readers);

  Self<Handle> self_;
  Monitor::Watched& watched_;
  Database database_;
  TroubleFinder finder_;
  std::int64_t alarms_ = 0;
  bool is_blind_ = false;
};

}  // namespace ordercast
