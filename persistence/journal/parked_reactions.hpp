#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/combined_statement.hpp"
#include "persistence/journal/batch.hpp"

namespace ordercast {

void add_parked_reactions(CombinedStatement& statement, const std::vector<ParkedReaction>& parked,
                          const std::vector<std::string>& unparked);

// Oldest first.
std::vector<ParkedReaction> list_parked_reactions(Database& database, const Uuid& after,
                                                  std::size_t limit);
std::optional<ParkedReaction> find_parked_reaction(Database& database, const Uuid& id);

// The command that was parked, derived again from its event.
Command command_of(Database& database, const ParkedReaction& parked);

}  // namespace ordercast
