#pragma once

#include "actors/tables/feeder.hpp"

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
            Feeder::Handle feeder)
      : self_(self), tables_(*tables), database_(database_url), feeder_(std::move(feeder)) {}

  void on(messages::Compact);

 private:
  Self<Handle> self_;
  WideTables& tables_;
  Database database_;
  Feeder::Handle feeder_;
};

}  // namespace ordercast::tables
