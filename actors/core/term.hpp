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
  Term(caf::actor_system& system, const CoreSettings& settings, JournalStore store,
       OutboxTail& tail, const std::function<void()>& changed);
  ~Term();

  const messages::FrontDeskActor& front_desk() const { return wiring_->front_desk; }

  // True once the reactions that the last writer left undone are committed.
  bool has_recovered() const { return *flows_to_recover_ == 0; }
  bool has_failed() const { return *has_failed_; }
  void tick() const;

 private:
  std::shared_ptr<Wiring> wiring_;
  std::shared_ptr<std::atomic<int>> flows_to_recover_ = std::make_shared<std::atomic<int>>();
  std::shared_ptr<std::atomic<bool>> has_failed_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace ordercast
