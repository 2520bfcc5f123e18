#include "actors/tables/feeder.hpp"

#include "persistence/tables/feeding.hpp"

namespace ordercast::tables {

Feeder::Feeder(Self<Handle> self, const OutboxTail* tail, WideTables* tables,
               const std::string& database_url, std::shared_ptr<std::atomic<bool>> round_is_due)
    : self_(self),
      tail_(*tail),
      tables_(*tables),
      database_(database_url),
      round_is_due_(std::move(round_is_due)) {}

void Feeder::plan_round(const Handle& feeder, std::atomic<bool>& round_is_due,
                        std::chrono::milliseconds delay) {
  if (!round_is_due.exchange(true)) tell_after(delay, feeder, messages::FeedRound{});
}

void Feeder::on(messages::FeedRound) {
  *round_is_due_ = false;
  if (!is_hurrying_) on(messages::FeedMore{});
}

void Feeder::on(messages::FeedMore) {
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(resting_, [&](const auto& entry) { return entry.second <= now; });
  is_hurrying_ = false;
  try {
    database_.forget_if_closed();
    const Position head = tail_.head();
    for (const FeedCursor& cursor : feeds_behind(database_, head)) {
      is_hurrying_ |= feed(cursor, head);
    }
    if (!resting_.empty()) plan_round(self_.handle(), *round_is_due_, limits::feed_pause);
  } catch (const std::exception& error) {
    spdlog::warn("table feeds wait for the database: {}", error.what());
    plan_round(self_.handle(), *round_is_due_, limits::feed_retry);
  }
  if (is_hurrying_) tell(self_.handle(), messages::FeedMore{});
}

bool Feeder::feed(const FeedCursor& cursor, Position head) {
  if (resting_.contains(cursor.table.id)) return false;
  try {
    const SharedEvents events =
        tail_.read(database_, cursor.position, limits::events_per_feed_batch);
    return !events.empty() && feed_events(tables_, database_, cursor, events) < head;
  } catch (const std::exception& error) {
    spdlog::warn("the feed of table {} will try again: {}", cursor.table.name(), error.what());
    resting_[cursor.table.id] = std::chrono::steady_clock::now() + limits::feed_retry;
    return false;
  }
}

}  // namespace ordercast::tables
