#pragma once

#include <optional>

#include "domain/aggregates.hpp"
#include "persistence/outbox/stored_event.hpp"
#include "persistence/tables/wide_tables.hpp"

namespace ordercast {

struct PastState {
  Snapshot before;
  SharedEvent event;
  Snapshot after;
};

// The step that took an aggregate, which is now `current`, to `version`. None if events that it
// takes are no longer kept. For a SKU, its table of movements must have caught up.
std::optional<PastState> past_state(tables::WideTables& tables, Database& database,
                                    const AggregateRef& aggregate, const Snapshot& current,
                                    std::int64_t version);

}  // namespace ordercast
