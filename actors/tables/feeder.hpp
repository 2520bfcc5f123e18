#pragma once

#include <atomic>
#include <map>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/host.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast::messages {
struct FeedRound {};
struct FeedMore {};
}  // namespace ordercast::messages

namespace ordercast::tables {

// Moves the cursor of every table with a feed of events along the outbox. It keeps no position in
// memory, so it follows backfills and other processes without being told.
class Feeder {
 public:
  using Handle = ActorOf<messages::FeedRound, messages::FeedMore>;
  static constexpr const char* name = "table_feeder";

  Feeder(Self<Handle> self, const OutboxTail* tail, WideTables* tables,
         const std::string& database_url, std::shared_ptr<std::atomic<bool>> round_is_due);

  // Does nothing while a round is already due.
  static void plan_round(const Handle& feeder, std::atomic<bool>& round_is_due,
                         std::chrono::milliseconds delay);

  void on(messages::FeedRound);
  // Gives each table that is behind one batch, so that a backfill does not hold up the others.
  void on(messages::FeedMore);

 private:
  // True if the table is still behind `head`.
  bool feed(const FeedCursor& cursor, Position head);

  Self<Handle> self_;
  const OutboxTail& tail_;
  WideTables& tables_;
  Database database_;
  std::shared_ptr<std::atomic<bool>> round_is_due_;
  // A FeedMore is in the mailbox.
  bool is_hurrying_ = false;
  // By table id, when a feed that failed is tried again.
  std::map<std::int64_t, std::chrono::steady_clock::time_point> resting_;
};

}  // namespace ordercast::tables
