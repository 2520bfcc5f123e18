#pragma once

#include <caf/scheduler/test_coordinator.hpp>

#include "actors/core/term.hpp"
#include "actors/webhooks/relay.hpp"
#include "tests/simulation/simulated_clients.hpp"
#include "tests/simulation/simulated_provider.hpp"
#include "tests/simulation/simulated_receivers.hpp"

namespace ordercast::test {

struct SimulatedProcess {
  std::shared_ptr<bool> life = std::make_shared<bool>(true);
  OutboxTail tail;
  std::optional<Term> term;
  std::optional<Relay> relay;
};

// Two processes of real actors on one simulated database. Fate picks each next step: which actor
// takes a message, which reply arrives, when time passes and what goes wrong.
class World {
 public:
  // `runtime` is stepped, and has nothing else to run.
  World(ActorRuntime& runtime, std::shared_ptr<Vitals> vitals, Fate& fate);
  ~World();

  void live_through_faults();
  // Stops the faults, and requires that everything then comes to rest.
  void settle();

 private:
  void start(std::optional<SimulatedProcess>& process);
  void crash(std::optional<SimulatedProcess>& process);
  void supervise(SimulatedProcess& process);
  void submit(std::optional<Request> request);
  void pass_time(std::chrono::milliseconds time);
  void run_an_actor();
  bool take_a_step();
  void meddle();
  void meddle_with_an_aggregate();
  std::string unfinished_business();
  void check_the_money();

  ActorRuntime& runtime_;
  caf::scheduler::test_coordinator& scheduler_;
  Fate& fate_;
  ShopModel model_{fate_};
  SimulatedDatabase database_{fate_};
  SimulatedEndpoints endpoints_{database_};
  SimulatedReceivers receivers_{database_};
  SimulatedClients clients_{database_, model_};
  std::shared_ptr<SimulatedProvider> provider_ = std::make_shared<SimulatedProvider>(database_);
  CoreSettings settings_;
  std::array<std::optional<SimulatedProcess>, 2> processes_;
  // Actors of this name seldom get their turn.
  std::string_view sluggard_;
  std::vector<SharedProbe> paused_;
};

}  // namespace ordercast::test
