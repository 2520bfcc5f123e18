#pragma once

#include "actors/inspection/actor_list.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/journal/batch.hpp"
#include "web/inspection/inspection_api.hpp"
#include "web/inspection/state_views.hpp"

namespace ordercast {

// What the path's {kind} and {id} name. It may not exist.
struct ActorAddress {
  // Throws a 404 for an unknown kind, or an id that no such actor could have.
  ActorAddress(Census& census, const HttpRequest& http);

  ActorKind& kind;
  std::string id;
  // None for a system actor.
  std::optional<AggregateRef> aggregate;
};

// Errors and damaged rows may hold any bytes, which this replaces.
HttpResponse view_response(const Json& view);

Json summary_view(const ActorKind& kind, const std::string& id, const ActorSummary& summary);
// Throws a 404 if it is neither running nor stored. For a system actor it asks the database
// nothing.
Json actor_view(InspectionApi& api, Database& database, const ActorAddress& address);
Json messages_view(Database& database, const std::vector<NumberedMessage>& messages);
Json parked_view(const ParkedReaction& parked);

}  // namespace ordercast
