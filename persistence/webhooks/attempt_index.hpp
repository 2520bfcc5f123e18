#pragma once

#include <map>

#include "persistence/webhooks/attempt_log.hpp"

// The attempt log is in order of time. This says where in it to look for one event's attempts, at
// the cost of a row for each batch and not for each attempt.
namespace ordercast {

void declare_attempt_index(tables::WideTables& tables, Database& database);
void index_attempts(tables::WideTables& tables, Database& database,
                    const std::vector<Attempt>& attempts);

// From each start to its exclusive end. They do not overlap.
std::map<Time, Time> periods_of_attempts(tables::WideTables& tables, Database& database,
                                         const std::string& endpoint_id,
                                         const std::set<Position>& positions);

}  // namespace ordercast
