#pragma once

#include "actors/core/messages.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// Writes the batches that arrived during the last commit as one transaction. It never waits on a
// timer. A commit that fails ends this actor, and with it the term.
class Committer {
 public:
  using Handle = messages::CommitterActor;
  static constexpr const char* name = "committer";

  Committer(Self<Handle> self, SharedWiring wiring, JournalStore store)
      : self_(self), wiring_(std::move(wiring)), store_(std::move(store)) {}

  void on(messages::Commit message) {
    if (batches_++ == 0) {
      gathered_ = std::move(message.batch);
      // The note queues behind the batches that are already in the mailbox.
      tell(self_.handle(), messages::CommitGathered{});
    } else {
      gathered_.absorb(std::move(message.batch));
    }
    if (gathered_.events.size() >= limits::events_per_commit) on(messages::CommitGathered{});
  }

  void on(messages::CommitGathered) {
    if (batches_ == 0) return;
    store_.commit(gathered_);
    has_committed_ = true;
    tell(wiring_->journal,
         messages::Committed{std::exchange(batches_, 0), std::exchange(gathered_, {})});
  }

  void on(messages::Tick) {
    if (!std::exchange(has_committed_, false)) store_.confirm_still_writer();
  }

 private:
  Self<Handle> self_;
  SharedWiring wiring_;
  JournalStore store_;
  Batch gathered_;
  int batches_ = 0;
  bool has_committed_ = false;
};

}  // namespace ordercast
