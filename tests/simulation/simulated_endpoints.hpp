#pragma once

#include "persistence/webhooks/relay_store.hpp"
#include "tests/simulation/simulated_database.hpp"

namespace ordercast::test {

// The relay's tables in memory.
struct SimulatedEndpoints {
  struct Row {
    StoredEndpoint stored;
    std::string holder;
    std::int64_t epoch = 0;
    std::map<std::string, Failure> failures;
  };

  void add(const EndpointSettings& settings);
  RelayStorage connect(const Life& life);
  // Takes a worker for dead, as when its process has been paused for too long.
  void bury(std::string worker);
  void replay_dead_letters();

  SimulatedDatabase& database;
  std::map<std::string, Row> rows;
  std::set<std::string> workers;
  int workers_ever = 0;
};

}  // namespace ordercast::test
