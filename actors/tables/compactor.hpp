#pragma once

#include "actors/tables/feed_lanes.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast::messages {
struct Compact {};
}  // namespace ordercast::messages

namespace ordercast::tables {

// Gives back the space of expired and deleted cells, in bounded steps with pauses between them.
class Compactor {
 public:
  using Handle = ActorOf<messages::Compact>;
  static constexpr const char* name = "table_compactor";

  Compactor(Self<Handle> self, WideTables* tables, const std::string& database_url,
            FeedLanes* lanes)
      : self_(self), tables_(*tables), database_(database_url), lanes_(*lanes) {}

  void on(messages::Compact);

 private:
  Self<Handle> self_;
  WideTables& tables_;
  Database database_;
  FeedLanes& lanes_;
};

}  // namespace ordercast::tables
