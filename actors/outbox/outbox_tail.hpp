#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// The newest committed events, kept in memory, so that a reader that keeps up neither polls nor
// queries. Safe to use from any thread.
class OutboxTail {
 public:
  // Ends the subscription when the last copy goes.
  using Subscription = std::shared_ptr<const void>;

  // The position of the newest event known to be committed.
  Position head() const;

  // Up to `limit` consecutive events, starting at `after` + 1; none if there are no more yet.
  // Only a reader that has fallen behind the tail uses `database`.
  SharedEvents read(Database& database, Position after, std::size_t limit) const;

  struct Stretch {
    SharedEvents events;
    // The last position that was looked at.
    Position through;
  };
  // As events_of_types reads them from the database.
  using ReadStored = std::function<SharedEvents(
      const std::vector<std::string>& types, Position after, Position through, std::size_t limit)>;
  // The events of the given types among the next `length`.
  Stretch read_types(const ReadStored& read_stored, const std::vector<std::string>& types,
                     Position after, std::size_t length) const;
  Stretch read_types(Database& database, const std::vector<std::string>& types, Position after,
                     std::size_t length) const;

  // `wake` runs on the writer's thread whenever the head moves, so it must only post a message.
  [[nodiscard]] Subscription on_growth(std::function<void()> wake);

  // For the writer, after a commit.
  void append(const SharedEvents& events);
  // For events that another process or an earlier writer committed.
  void skip_to(Position head);
  // Frees the events that happened before `time`.
  void forget_before(Time time);

 private:
  // None if the tail does not reach back that far.
  std::optional<SharedEvents> remembered(Position after, Position through) const;
  // Under the lock. The caller frees the event after releasing it.
  SharedEvent take_oldest();
  void wake_readers();

  mutable std::mutex mutex_;
  Position head_ = 0;
  // Consecutive, and ending at head_.
  std::deque<SharedEvent> events_;
  std::size_t bytes_ = 0;

  std::mutex readers_mutex_;
  std::list<std::function<void()>> readers_;
};

}  // namespace ordercast
