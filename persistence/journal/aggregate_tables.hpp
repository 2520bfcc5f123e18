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

// Aggregates whose deadline has passed, most overdue first, without those whose deadline is parked.
std::vector<AggregateRef> overdue_aggregates(Database& database, Time now,
                                             std::size_t limit_per_kind);

}  // namespace ordercast
