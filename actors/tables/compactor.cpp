#include "actors/tables/compactor.hpp"

namespace ordercast::tables {

void Compactor::on(messages::Compact) {
  // Picks up what no new event announces: lag from before the start, or a backfill that another
  // process began and did not finish.
  lanes_.plan_round(Lane::postgresql, limits::feed_pause);
  std::chrono::milliseconds pause = limits::compaction_pause;
  try {
    database_.forget_if_closed();
    if (tables_.reclaim(database_)) pause = limits::busy_compaction_pause;
  } catch (const std::exception& error) {
    spdlog::warn("table compaction waits for the database: {}", error.what());
  }
  tell_after(pause, self_.handle(), messages::Compact{});
}

}  // namespace ordercast::tables
