#pragma once

#include <functional>

#include "actors/core/messages.hpp"
#include "persistence/journal/journal_store.hpp"

namespace ordercast {

// Finds the reactions past the checkpoint that have no mark. Each event's reactions form a flow,
// which is given a reply from `make_reply`.
messages::Recover find_unfinished_reactions(JournalStore& store,
                                            const std::function<Reply()>& make_reply);

}  // namespace ordercast
