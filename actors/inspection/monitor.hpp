#pragma once

#include <memory>

#include "actors/inspection/debugger.hpp"
#include "actors/inspection/pulse.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast {

// The actors that watch the others. They are three, so that a database that hangs does not stop the
// live figures, nor a table store that hangs the alarms.
class Monitor {
 public:
  struct Watched {
    Census& census;
    Core& core;
    Vitals& vitals;
    Pulse pulse;
    Debugger debugger{core};
  };

  Monitor(ActorRuntime& runtime, Core& core, Vitals& vitals, tables::WideTables& tables,
          const std::string& database_url);
  ~Monitor();

  Watched watched;

 private:
  struct Actors;
  std::unique_ptr<Actors> actors_;
};

}  // namespace ordercast
