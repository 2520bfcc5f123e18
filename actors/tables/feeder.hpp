#pragma once

#include "actors/outbox/outbox_tail.hpp"
#include "actors/tables/feed_lanes.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast::tables {

// Moves the cursor of every table in its lane along the outbox. It keeps no position in memory, so
// it follows backfills and other processes without being told.
class Feeder {
 public:
  using Handle = FeedLanes::Handle;
  static constexpr const char* name = "table_feeder";

  Feeder(Self<Handle> self, const OutboxTail* tail, WideTables* tables,
         const std::string& database_url, FeedLanes* lanes, Lane lane);

  void on(messages::FeedRound);
  // Gives each table that is behind one batch, so that a backfill does not hold up the others.
  void on(messages::FeedMore);

 private:
  // True if the table took a batch and is still behind `head`.
  bool feed(const FeedCursor& cursor, Position head);

  Self<Handle> self_;
  const OutboxTail& tail_;
  WideTables& tables_;
  Database database_;
  FeedLanes& lanes_;
  Lane lane_;
  // A FeedMore is in the mailbox.
  bool is_hurrying_ = false;
};

}  // namespace ordercast::tables
