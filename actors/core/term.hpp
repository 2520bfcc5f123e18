#pragma once

#include <atomic>
#include <memory>

#include "actors/core/core.hpp"
#include "actors/core/messages.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// One stretch of being the writer, with the actors that belong to it.
//
// Actors run ahead of the database, so after a failed or unclear commit none of them can be
// trusted. The term then ends as a whole: all state and everything in flight is dropped, callers
// hear `unavailable`, and the next term starts from what was committed.
class Term {
 public:
  // `changed` is called, from any thread, when has_recovered or has_failed may have.
  Term(caf::actor_system& system, const CoreSettings& settings, std::unique_ptr<JournalStore> store,
       OutboxTail& tail, const std::function<void()>& changed);
  ~Term();

  // The way in, for any thread. It may outlive the term, and then leads nowhere.
  struct Door {
    messages::FrontDeskActor front_desk;
    messages::DirectoryActor directory;
    std::shared_ptr<const std::atomic<Moment>> heard_at;

    // False once another process may have taken over.
    bool is_leased() const {
      return Moment::clock::now() - heard_at->load() < limits::writer_lease;
    }
  };
  Door door() const { return {wiring_->front_desk, wiring_->directory, heard_at_}; }

  // True once the reactions that the last writer left undone are committed.
  bool has_recovered() const { return *flows_to_recover_ == 0; }
  bool has_failed() const { return *has_failed_; }
  void tick() const;

 private:
  std::shared_ptr<Wiring> wiring_;
  std::shared_ptr<std::atomic<Moment>> heard_at_ =
      std::make_shared<std::atomic<Moment>>(Moment::clock::now());
  std::shared_ptr<std::atomic<int>> flows_to_recover_ = std::make_shared<std::atomic<int>>();
  std::shared_ptr<std::atomic<bool>> has_failed_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace ordercast
