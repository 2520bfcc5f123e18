#include "actors/tables/table_workers.hpp"

#include "actors/tables/compactor.hpp"
#include "actors/tables/feeder.hpp"
#include "persistence/tables/built_in_tables.hpp"
#include "persistence/tables/feeding.hpp"

namespace ordercast::tables {

struct TableWorkers::Actors {
  caf::actor_system& system;
  FeedLanes lanes;
  Compactor::Handle compactor;
  OutboxTail::Subscription growth;
};

TableWorkers::TableWorkers(ActorRuntime& runtime, OutboxTail& tail, WideTables& tables,
                           const std::string& database_url)
    : tail_(tail), tables_(tables), actors_(new Actors{runtime.system()}) {
  Database database(database_url);
  for (TableDefinition& history : built_in_histories()) {
    tables.declare_built_in(database, std::move(history));
  }
  FeedLanes& lanes = actors_->lanes;
  for (const Lane lane : {Lane::postgresql, Lane::cassandra, Lane::failing}) {
    lanes.feeder(lane) = spawn_actor<Feeder, own_thread>(actors_->system, &tail, &tables,
                                                         database_url, &lanes, lane);
  }
  actors_->compactor =
      spawn_actor<Compactor, own_thread>(actors_->system, &tables, database_url, &lanes);
  actors_->growth = tail.on_growth([this] { wake_feeds(); });
  tell(actors_->compactor, messages::Compact{});
}

TableWorkers::~TableWorkers() {
  actors_->growth.reset();
  FeedLanes& lanes = actors_->lanes;
  lanes.is_stopping = true;
  stop_actors(actors_->system, lanes.feeder(Lane::postgresql), lanes.feeder(Lane::cassandra),
              lanes.feeder(Lane::failing), actors_->compactor);
}

// The pause gathers many commits into one write, which is what keeps feeds cheap.
void TableWorkers::wake_feeds() {
  actors_->lanes.plan_round(Lane::postgresql, limits::feed_pause);
}

std::int64_t TableWorkers::catch_up(Database& database, const Table& table) {
  const Position head = tail_.head();
  std::int64_t lag = 0;
  for (std::size_t round = 0; round <= limits::feed_batches_before_a_read; ++round) {
    const std::optional<FeedProgress> progress = feed_progress(database, table);
    lag = progress ? std::max<std::int64_t>(0, head - progress->position) : 0;
    const std::size_t within_reach =
        (limits::feed_batches_before_a_read - round) * limits::events_per_feed_batch;
    if (lag == 0 || std::cmp_greater(lag, within_reach)) break;
    feed_events(tables_, database, {table, progress->position},
                tail_.read(database, progress->position, limits::events_per_feed_batch));
  }
  return lag;
}

}  // namespace ordercast::tables
