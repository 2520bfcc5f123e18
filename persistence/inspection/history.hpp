#pragma once

#include <vector>

#include "persistence/inspection/history_rows.hpp"
#include "persistence/outbox/stored_event.hpp"
#include "persistence/tables/wide_tables.hpp"

// The built-in wide tables in which the service keeps its own past.
namespace ordercast {

void declare_history(tables::WideTables& tables, Database& database);

void record_samples(tables::WideTables& tables, Database& database, const ServiceSample& service,
                    const std::vector<KindSample>& kinds, const std::vector<ActorState>& actors);

void record_commits(tables::WideTables& tables, Database& database,
                    const std::vector<CommitRecord>& commits);
// The commit that wrote the event, if it is on record.
std::optional<CommitRecord> find_commit(tables::WideTables& tables, Database& database,
                                        Position position);

}  // namespace ordercast
