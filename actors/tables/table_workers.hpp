#pragma once

#include <memory>

#include "actors/outbox/outbox_tail.hpp"
#include "actors/runtime/actor_runtime.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast::tables {

// The background work of wide tables: the feeders and the compactor, each an actor with a thread
// and a connection of its own. Every process on a database may run them. Safe to use from any
// thread.
class TableWorkers {
 public:
  // Also declares the built-in histories.
  TableWorkers(ActorRuntime& runtime, OutboxTail& tail, WideTables& tables,
               const std::string& database_url);
  ~TableWorkers();

  // For a cursor that has moved back. New events need no such call.
  void wake_feeds();

  // Feeds one table on the caller's thread, so that a read after it sees every event committed
  // before it. A table that is far behind is left to the feeder; then the result is its lag.
  std::int64_t catch_up(Database& database, const Table& table);

 private:
  struct Actors;

  OutboxTail& tail_;
  WideTables& tables_;
  std::unique_ptr<Actors> actors_;
};

}  // namespace ordercast::tables
