#pragma once

#include <optional>
#include <set>

#include "persistence/database/database.hpp"
#include "persistence/journal/batch.hpp"

namespace ordercast {

// The right to write, on the connection that holds it. After any error the right is gone.
class JournalStore {
 public:
  // If there is no writer, fences off the last one and takes over `database`'s connection.
  static std::optional<JournalStore> try_become_writer(Database& database);

  Position head() const { return head_; }
  Position checkpoint() const { return checkpoint_; }
  SharedEvents events_after(Position after, std::size_t limit);
  std::set<HandledMark> marks_between(Position after, Position through);

  // Returns once the whole batch is durable. If it throws, the batch may or may not be.
  void commit(const Batch& batch);
  // Throws if this is no longer the writer.
  void confirm_still_writer();

 private:
  JournalStore(Database database, const Row& journal);

  Database database_;
  std::int64_t epoch_;
  Position head_;
  Position checkpoint_;
  // No stored mark is newer than this.
  Position newest_mark_;
};

}  // namespace ordercast
