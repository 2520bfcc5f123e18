#include "web/inspection/order_dossier.hpp"

#include "domain/webhooks/limits.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/inspection/history.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/system/log.hpp"
#include "web/client/http_client.hpp"
#include "web/http/problem.hpp"

namespace ordercast {

std::string OrderDossier::Delivery::endpoint_name() const {
  const EndpointSettings& settings = stored.endpoint.settings;
  return settings.description ? settings.description->text() : Url(settings.url).authority;
}

OrderDossier::OrderDossier(InspectionApi& api, Database& database, const OrderId& id) : id(id) {
  order = load(database, {kind_of<Order>, id.text()});
  if (order.version == 0) throw not_found("order");
  if (const auto* state = order.as<Order>(); state != nullptr && state->payment_id) {
    payment = load(database, {kind_of<Payment>, state->payment_id->text()});
  }
  story = read_order_story(database, id);
  find_pauses(api.watched.census);
  find_deliveries(database);
  try {
    find_history(api, database);
  } catch (const std::runtime_error& error) {
    spdlog::warn("a waterfall lacks its commits or attempts: {}", error.what());
  }
}

Snapshot OrderDossier::load(Database& database, const AggregateRef& aggregate) {
  const std::vector<StoredState> stored = load_states(database, aggregate.kind, {aggregate.id});
  if (stored.empty()) return {};
  try {
    return stored[0].decode(aggregate.kind);
  } catch (const std::exception& error) {
    damage.emplace_back(aggregate, error.what());
    return {stored[0].version};
  }
}

// A SKU serves many orders, so it counts only while it holds a message of this one's.
void OrderDossier::find_pauses(Census& census) {
  const std::vector<Position> own = story.positions();
  const auto* state = order.as<Order>();
  const std::string payment_id =
      state != nullptr && state->payment_id ? state->payment_id->text() : "";
  for (const Kind kind : {kind_of<Order>, kind_of<Payment>, kind_of<InventoryItem>}) {
    census.find_kind(name_of(kind))->for_each([&](const SharedProbe& probe) {
      if (!probe->is_paused()) return;
      const auto is_own = [&](const MessageLabel& held) {
        return std::ranges::binary_search(own, held.cause);
      };
      if (probe->id == id.text() || probe->id == payment_id ||
          std::ranges::any_of(probe->details().held, is_own)) {
        holding_it_up.push_back({kind, probe->id});
      }
    });
  }
}

void OrderDossier::find_deliveries(Database& database) {
  for (StoredEndpoint& stored :
       list_endpoints(database, format_uuid(Uuid()), limits::webhook_endpoints)) {
    const std::vector<std::string> types =
        published_types_matching(stored.endpoint.settings.event_types);
    Delivery delivery{std::move(stored)};
    for (const SharedEvent& event : story.events) {
      if (event->ordering_key == id.text() && std::ranges::contains(types, event->type)) {
        delivery.events.push_back(event);
      }
    }
    if (delivery.events.empty()) continue;
    delivery.failure = find_failure(database, delivery.stored.endpoint.id, id.text());
    deliveries.push_back(std::move(delivery));
  }
}

void OrderDossier::find_history(InspectionApi& api, Database& database) {
  const std::vector<CommitRecord> recent = api.watched.vitals.unrecorded_commits();
  for (const Position position : story.positions()) {
    if (!commits.empty() && commits.back().holds(position)) continue;
    const auto in_memory = std::ranges::find_if(
        recent, [&](const CommitRecord& each) { return each.holds(position); });
    const std::optional<CommitRecord> commit =
        in_memory != recent.end() ? *in_memory
                                  : find_commit(api.tables.tables(), database, position);
    if (commit) commits.push_back(*commit);
  }
  for (Delivery& delivery : deliveries) {
    std::set<Position> positions;
    for (const SharedEvent& event : delivery.events) positions.insert(event->position);
    delivery.attempts =
        find_attempts(api.tables.tables(), database, delivery.stored.endpoint.id, positions);
  }
}

}  // namespace ordercast
