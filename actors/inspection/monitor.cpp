#include "actors/inspection/monitor.hpp"

#include "actors/inspection/historian.hpp"
#include "actors/inspection/sampler.hpp"
#include "actors/inspection/watchman.hpp"
#include "persistence/inspection/history.hpp"

namespace ordercast {

struct Monitor::Actors {
  caf::actor_system& system;
  Sampler::Handle sampler;
  Watchman::Handle watchman;
  Historian::Handle historian;
};

Monitor::Monitor(ActorRuntime& runtime, Core& core, Vitals& vitals, tables::WideTables& tables,
                 const std::string& database_url)
    : watched{runtime.census(), core, vitals} {
  // A standby runs no aggregates, but can show the stored ones.
  for (Kind kind = 0; kind < kind_count; ++kind) {
    watched.census.kind(name_of(kind), ActorRole::aggregate);
  }
  Database database(database_url);
  declare_history(tables, database);
  watched.pulse.set_readers(reader_progress(database));

  caf::actor_system& system = runtime.system();
  actors_ = std::make_unique<Actors>(
      system, spawn_actor<Sampler>(system, &watched),
      spawn_actor<Watchman, own_thread>(system, &watched, database_url),
      spawn_actor<Historian, own_thread>(system, &watched, &tables, database_url));
  Sampler::take_reading(watched);
  tell_after(limits::sample_interval, actors_->sampler, messages::TakeSample{});
  tell(actors_->watchman, messages::Patrol{});
  tell_after(limits::history_interval, actors_->historian, messages::RecordSamples{});
  tell(actors_->historian, messages::RecordCommits{});
}

Monitor::~Monitor() {
  stop_actors(actors_->system, actors_->sampler, actors_->watchman, actors_->historian);
}

}  // namespace ordercast
