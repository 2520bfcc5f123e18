#include "actors/tables/feeder.hpp"

#include "persistence/tables/feeding.hpp"

namespace ordercast::tables {

Feeder::Feeder(Self<Handle> self, const OutboxTail* tail, WideTables* tables,
               const std::string& database_url, FeedLanes* lanes, Lane lane)
    : self_(self),
      tail_(*tail),
      tables_(*tables),
      database_(database_url),
      lanes_(*lanes),
      lane_(lane) {}

void Feeder::on(messages::FeedRound) {
  lanes_.begin_round(lane_);
  if (!is_hurrying_) on(messages::FeedMore{});
}

void Feeder::on(messages::FeedMore) {
  is_hurrying_ = false;
  try {
    database_.forget_if_closed();
    database_.limit_lock_waits(limits::feed_lock_wait);
    const Position head = tail_.head();
    for (const FeedCursor& cursor : feeds_behind(database_, head)) {
      const Lane lane = lanes_.lane_of(cursor.table);
      if (lane != lane_ || lanes_.is_resting(cursor.table)) {
        lanes_.plan_round(lane, limits::feed_pause);
      } else if (!lanes_.is_stopping) {
        is_hurrying_ |= feed(cursor, head);
      }
    }
  } catch (const std::exception& error) {
    spdlog::warn("table feeds wait for the database: {}", error.what());
    lanes_.plan_round(lane_, limits::feed_retry);
  }
  if (is_hurrying_) tell(self_.handle(), messages::FeedMore{});
}

bool Feeder::feed(const FeedCursor& cursor, Position head) {
  const Table& table = cursor.table;
  try {
    const SharedEvents events =
        tail_.read(database_, cursor.position, limits::events_per_feed_batch);
    if (!events.empty() && feed_events(tables_, database_, cursor, events) < head) return true;
    if (lanes_.note_caught_up(table)) spdlog::info("the feed of table {} caught up", table.name());
  } catch (const std::exception& error) {
    if (lanes_.note_failure(table, error.what())) {
      spdlog::warn("the feed of table {} will try again: {}", table.name(), error.what());
    }
    lanes_.plan_round(Lane::failing, limits::feed_retry);
  }
  return false;
}

}  // namespace ordercast::tables
