#include "persistence/inspection/order_story.hpp"

#include <algorithm>
#include <set>

#include "domain/saga.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/journal/parked_reactions.hpp"
#include "persistence/outbox/outbox.hpp"

namespace ordercast {
namespace {

constexpr std::size_t most_own_events = 5'000;
// Causes are not indexed. An effect follows within a few thousand events unless it was held up.
constexpr Position furthest_effect = 200'000;

// The SKUs that react to the event, without those whose reaction is parked.
std::set<std::string> skus_told_of(const StoredEvent& event,
                                   const std::vector<ParkedReaction>& parked) {
  std::set<std::string> skus;
  try {
    for (const Reaction& reaction :
         reactions_to(decode_event(event.type, event.schema_version, event.payload))) {
      const AggregateRef target = target_of(reaction.command);
      if (target.kind == kind_of<InventoryItem>) skus.insert(target.id);
    }
  } catch (const std::exception&) {
    // A damaged event is shown as it is stored, without its effects.
    return {};
  }
  for (const ParkedReaction& each : parked) {
    if (each.reaction.position == event.position) skus.erase(each.aggregate.id);
  }
  return skus;
}

// Reads no further than it must: each SKU reacts once, with its events side by side.
void add_stock_effects(Database& database, const StoredEvent& cause, std::set<std::string> skus,
                       std::vector<Position>& positions) {
  Position after = cause.position;
  const auto read = [&](Position through, std::size_t limit) {
    const Rows rows = database.run(R"sql(
      SELECT position, aggregate_id FROM outbox
      WHERE position > $1 AND position <= $2 AND causation_id = $3 AND aggregate_type = 'inventory'
      ORDER BY position LIMIT $4
    )sql",
                                   after, through, cause.id, limit);
    for (const Row& row : rows) {
      positions.push_back(after = row.integer(0));
      skus.erase(row.text(1));
    }
    return rows.size() == limit;
  };
  while (!skus.empty()) {
    if (!read(cause.position + furthest_effect, skus.size())) return;
  }
  if (after == cause.position) return;
  for (std::size_t beside = 2; read(after + Position(beside), beside);) beside *= 2;
}

}  // namespace

std::vector<Position> OrderStory::positions() const {
  std::vector<Position> all;
  all.reserve(events.size());
  for (const SharedEvent& event : events) all.push_back(event->position);
  return all;
}

OrderStory read_order_story(Database& database, const OrderId& order) {
  std::vector<std::string> types;
  for (const EventType& type : event_types()) types.emplace_back(type.name);
  OrderStory story{events_of_key(database, order.text(), types, 0, INT64_MAX, most_own_events)};

  std::vector<Position> positions = story.positions();
  const std::vector<ParkedReaction> parked = parked_reactions_to(database, positions);
  for (const SharedEvent& event : story.events) {
    add_stock_effects(database, *event, skus_told_of(*event, parked), positions);
  }
  story.events = events_at(database, positions);
  story.parked = parked_reactions_to(database, positions);
  for (ParkedReaction& each : parked_reactions_of(database, {kind_of<Order>, order.text()})) {
    if (!std::ranges::contains(story.parked, each.id, &ParkedReaction::id)) {
      story.parked.push_back(std::move(each));
    }
  }
  return story;
}

}  // namespace ordercast
