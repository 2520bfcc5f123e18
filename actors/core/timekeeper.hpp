#pragma once

#include "actors/core/messages.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// Wakes aggregates whose deadline has passed, and forgets expired idempotency keys. Deadlines are
// read from the database, so they cost no memory and survive a restart.
class Timekeeper {
 public:
  using Handle = messages::TimekeeperActor;
  static constexpr const char* name = "timekeeper";

  Timekeeper(Self<Handle> self, SharedWiring wiring, std::unique_ptr<SideStore> store)
      : self_(self), wiring_(std::move(wiring)), store_(std::move(store)) {}

  void on(messages::Tick);
  void on(messages::DeadlineHandled);
  // Here and not at the loader, where orders would wait for it.
  void on(messages::ListKeys message);

  void report(SelfReport& report) const {
    report.gauges = {{"deadlines_under_way", std::int64_t(deadlines_under_way_)}};
  }

 private:
  void sweep();

  Self<Handle> self_;
  SharedWiring wiring_;
  std::unique_ptr<SideStore> store_;
  std::size_t deadlines_under_way_ = 0;
  bool more_are_due_ = false;
};

}  // namespace ordercast
