#pragma once

#include <map>
#include <set>

#include "persistence/journal/journal_store.hpp"
#include "tests/simulation/fate.hpp"

namespace ordercast::test {

// False once its process has crashed, after which every connection of that process fails.
using Life = std::shared_ptr<const bool>;

// The journal's tables in memory, with their constraints.
struct SimulatedDatabase {
  struct AggregateRow {
    StoredState state;
    std::optional<Time> due_at;
  };

  // Null if another has the lock.
  std::unique_ptr<JournalStore> try_become_writer(const Life& life);
  void commit(const Batch& batch);

  Position head() const { return std::ssize(outbox); }
  std::int64_t version_of(Kind kind, const std::string& id) const;

  Fate& fate;
  std::function<void(const StoredEvent&)> on_commit;

  // The lock is free while this is not the epoch.
  std::int64_t locked_by = -1;
  std::int64_t epoch = 0;
  Position checkpoint = 0;
  SharedEvents outbox;
  std::map<std::pair<Kind, std::string>, AggregateRow> aggregates;
  std::map<std::string, IdempotencyRecord> keys;
  std::set<HandledMark> marks;
};

}  // namespace ordercast::test
