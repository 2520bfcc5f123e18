#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/combined_statement.hpp"
#include "persistence/journal/batch.hpp"

// The tables that hold aggregates' states.
namespace ordercast {

void add_aggregate_writes(CombinedStatement& statement, const std::vector<AggregateWrite>& writes);

struct StoredState {
  std::string id;
  std::int64_t version;
  std::string text;

  // Throws if the text is damaged.
  Snapshot decode(Kind kind) const;
};

// From rows of (id, version, state).
std::vector<StoredState> states_in(Rows rows);

// Those of the ids that exist, in no particular order.
std::vector<StoredState> load_states(Database& database, Kind kind,
                                     const std::vector<std::string>& ids);

// At version 0 if it does not exist.
Snapshot load_snapshot(Database& database, const AggregateRef& aggregate);

// False for text that the functions here would fail on.
bool could_be_id(Kind kind, const std::string& text);

struct StoredVersion {
  std::string id;
  std::int64_t version;
};

// By id, those that start with `prefix`. `after` is an id, or empty for the first page.
std::vector<StoredVersion> list_versions(Database& database, Kind kind, const std::string& prefix,
                                         const std::string& after, std::size_t limit);

// Aggregates whose deadline has passed, most overdue first, without those whose deadline is parked.
std::vector<AggregateRef> overdue_aggregates(Database& database, Time now,
                                             std::size_t limit_per_kind);

}  // namespace ordercast
