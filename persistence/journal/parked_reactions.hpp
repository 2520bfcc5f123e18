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
// The oldest that failed at this aggregate.
std::vector<ParkedReaction> parked_reactions_of(Database& database, const AggregateRef& aggregate);
// Those to the events at these positions.
std::vector<ParkedReaction> parked_reactions_to(Database& database,
                                                const std::vector<Position>& positions);
void discard_parked_reaction(Database& database, const Uuid& id);

// Null for a deadline.
SharedEvent cause_of(Database& database, const ParkedReaction& parked);
// The command that was parked, derived again from its cause.
Command command_of(const ParkedReaction& parked, const SharedEvent& event);

}  // namespace ordercast
