#pragma once

#include "actors/core/messages.hpp"
#include "actors/outbox/outbox_tail.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// The journal's hand on the database, on its own thread so that the next batch fills meanwhile.
// A commit that fails ends this actor, and with it the term.
class Committer {
 public:
  using Handle = messages::CommitterActor;
  static constexpr const char* name = "committer";

  Committer(Self<Handle>, SharedWiring wiring, JournalStore store, OutboxTail* tail)
      : wiring_(std::move(wiring)), store_(std::move(store)), tail_(tail) {}

  void on(messages::Commit message) {
    store_.commit(message.batch);
    has_committed_ = true;
    tail_->append(message.batch.events);
    tell(wiring_->journal, messages::Committed{});
  }

  void on(messages::Tick) {
    if (!std::exchange(has_committed_, false)) store_.confirm_still_writer();
  }

 private:
  SharedWiring wiring_;
  JournalStore store_;
  OutboxTail* tail_;
  bool has_committed_ = false;
};

}  // namespace ordercast
