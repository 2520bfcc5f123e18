#pragma once

#include <memory>
#include <set>

#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/journal/batch.hpp"

// All that the writer's actors need of the database, so that a simulation can stand in for it.
namespace ordercast {

// A connection beside the writer's own. Lists of states and keys hold those that exist, in no
// particular order.
class SideStore {
 public:
  virtual ~SideStore() = default;

  virtual std::vector<StoredState> load_states(Kind kind, const std::vector<std::string>& ids) = 0;
  virtual std::vector<IdempotencyRecord> find_keys(const std::vector<std::string>& keys) = 0;
  // In order. Only an empty page is the last.
  virtual std::vector<std::string> list_keys(const std::string& after, std::size_t limit) = 0;
  // Most overdue first, without those whose deadline is parked.
  virtual std::vector<AggregateRef> overdue(Time now, std::size_t limit_per_kind) = 0;
  virtual void delete_expired_keys(Time now, std::size_t limit) = 0;
};

// The right to write, on the connection that holds it. After any error the right is gone.
class JournalStore {
 public:
  virtual ~JournalStore() = default;

  virtual std::unique_ptr<SideStore> open_side_store() = 0;

  virtual Position head() const = 0;
  virtual Position checkpoint() const = 0;
  virtual SharedEvents events_after(Position after, std::size_t limit) = 0;
  virtual std::set<HandledMark> marks_between(Position after, Position through) = 0;

  // Returns once the whole batch is durable. If it throws, the batch may or may not be.
  virtual void commit(const Batch& batch) = 0;
  // Throws if this is no longer the writer.
  virtual void confirm_still_writer() = 0;
};

// Null if another process is the writer and has been heard from within limits::writer_lease.
// Otherwise it fences off the last writer and takes over `database`'s connection.
std::unique_ptr<JournalStore> try_become_writer(Database& database);

}  // namespace ordercast
