#pragma once

#include <string>
#include <vector>

#include "persistence/database/combined_statement.hpp"
#include "persistence/journal/batch.hpp"

namespace ordercast {

void add_idempotency_keys(CombinedStatement& statement, const std::vector<KeyWrite>& writes);

// Those of the keys that exist, in no particular order.
std::vector<IdempotencyRecord> find_idempotency_keys(Database& database,
                                                     const std::vector<std::string>& keys);

std::vector<std::string> list_idempotency_keys(Database& database, const std::string& after,
                                               std::size_t limit);

void delete_expired_idempotency_keys(Database& database, Time now, std::size_t limit);

}  // namespace ordercast
