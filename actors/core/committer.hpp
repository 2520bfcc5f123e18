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

  // `heard_at` is kept at the start of the latest statement that proved this to be the writer.
  Committer(Self<Handle> self, SharedWiring wiring, std::unique_ptr<JournalStore> store,
            std::shared_ptr<std::atomic<Moment>> heard_at)
      : self_(self),
        wiring_(std::move(wiring)),
        store_(std::move(store)),
        heard_at_(std::move(heard_at)) {}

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
    const Time time = wiring_->clock();
    const Moment started = Moment::clock::now();
    store_->commit(gathered_);
    *heard_at_ = started;
    const std::chrono::duration<double, std::milli> took = Moment::clock::now() - started;
    wiring_->vitals->note_commit({gathered_.head, std::ssize(gathered_.events),
                                  time.time_since_epoch().count(), took.count()});
    has_committed_ = true;
    tell(wiring_->journal,
         messages::Committed{std::exchange(batches_, 0), std::exchange(gathered_, {})});
  }

  void on(messages::Tick) {
    if (std::exchange(has_committed_, false)) return;
    const Moment started = Moment::clock::now();
    store_->confirm_still_writer();
    *heard_at_ = started;
  }

  void report(SelfReport& report) const {
    report.gauges = {{"committed_head", store_->head()}, {"checkpoint", store_->checkpoint()}};
  }

 private:
  Self<Handle> self_;
  SharedWiring wiring_;
  std::unique_ptr<JournalStore> store_;
  std::shared_ptr<std::atomic<Moment>> heard_at_;
  Batch gathered_;
  int batches_ = 0;
  bool has_committed_ = false;
};

}  // namespace ordercast
