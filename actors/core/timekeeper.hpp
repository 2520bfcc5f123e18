#pragma once

#include "actors/core/messages.hpp"

namespace ordercast {

// Wakes aggregates whose deadline has passed, and forgets expired idempotency keys. Deadlines are
// read from the database, so they cost no memory and survive a restart.
class Timekeeper {
 public:
  using Handle = messages::TimekeeperActor;
  static constexpr const char* name = "timekeeper";

  Timekeeper(Self<Handle> self, SharedWiring wiring, const std::string& database_url)
      : self_(self), wiring_(std::move(wiring)), database_(database_url) {}

  void on(messages::Tick);
  void on(messages::DeadlineHandled);

 private:
  void sweep();

  Self<Handle> self_;
  SharedWiring wiring_;
  Database database_;
  std::size_t deadlines_under_way_ = 0;
  bool more_are_due_ = false;
};

}  // namespace ordercast
