#pragma once

#include "actors/inspection/monitor.hpp"
#include "actors/runtime/host.hpp"

namespace ordercast {
namespace messages {
struct RecordSamples {};
struct RecordCommits {};
}  // namespace messages

// Copies what is known in memory to the history tables. Samples that cannot be written are dropped.
class Historian {
 public:
  using Handle = ActorOf<messages::RecordSamples, messages::RecordCommits>;
  static constexpr const char* name = "historian";

  Historian(Self<Handle> self, Monitor::Watched* watched, tables::WideTables* tables,
            const std::string& database_url)
      : self_(self), watched_(*watched), tables_(*tables), database_(database_url) {}

  void on(messages::RecordSamples again);
  void on(messages::RecordCommits again);

 private:
  std::vector<ActorState> notable_actors(Time now) const;

  Self<Handle> self_;
  Monitor::Watched& watched_;
  tables::WideTables& tables_;
  Database database_;
};

}  // namespace ordercast
