#pragma once

#include <list>

#include "actors/core/messages.hpp"

namespace ordercast {

// The actor of one order, SKU or payment: it loads the state, runs the decider on each command and
// hands the result to the journal, without waiting for the commit.
class AggregateShell {
 public:
  using Handle = messages::AggregateActor;
  using Pausable = messages::Run;
  static constexpr const char* name = "aggregate";

  // `stored` is followed by a Loaded message; `fresh` has nothing to load.
  enum class Origin { fresh, stored };

  AggregateShell(Self<Handle> self, SharedWiring wiring, Origin origin);

  void on(messages::Run message);
  void on(messages::Loaded message);
  void on(messages::EarlierFlowFirm);
  void on(messages::Reload message);

  bool accepts_hold(const messages::Run& message);
  static void describe(const messages::Run& message, MessageLabel& label);
  void report(SelfReport& report) const;

 private:
  void receive(Step step);
  void receive_waiting();
  void run(Step& step);
  bool waits_for_earlier_flow(Step& step);
  void reload(const AggregateRef& aggregate);
  void restart(Step step, const std::exception& error);

  Self<Handle> self_;
  SharedWiring wiring_;
  bool is_loading_;
  // Decoded by the first step, so that damage counts as that step's failure.
  std::optional<StoredState> undecoded_;
  Snapshot snapshot_;
  std::list<Step> waiting_;
  // Flows whose decisions here may yet be undone, oldest first.
  std::list<std::weak_ptr<Flow>> provisional_;
  // While set, flows of this rank and later wait, which keeps them in their order.
  std::optional<Position> barrier_;
};

}  // namespace ordercast
