#include "persistence/inspection/past_states.hpp"

#include <map>
#include <set>

#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/tables/built_in_tables.hpp"
#include "persistence/tables/each_row.hpp"

namespace ordercast {
namespace {

using std::chrono::milliseconds;

// Of those events that the outbox indexes by key, from `after` on.
std::vector<Position> indexed_events(Database& database, const std::string& ordering_key,
                                     const AggregateRef& aggregate, Position after,
                                     std::int64_t first_version, std::int64_t last_version) {
  std::vector<Position> positions;
  for (const Row& row : database.run(R"sql(
    SELECT position FROM outbox
    WHERE ordering_key = $1 AND event_type <> 'stock.reserved' AND position > $2
      AND aggregate_type = $3 AND aggregate_id = $4 AND aggregate_version >= $5
    ORDER BY position LIMIT $6
  )sql",
                                     ordering_key, after, name_of(aggregate.kind), aggregate.id,
                                     first_version, last_version - first_version + 1)) {
    positions.push_back(row.integer(0));
  }
  return positions;
}

// A SKU may have millions of events, and its reservations are not indexed. But each movement
// states the levels after it, so a few events decide its state, and the table of movements finds
// them.
class StockPast {
 public:
  StockPast(tables::WideTables& tables, Database& database, const InventoryItem& current)
      : tables_(tables), database_(database), current_(current) {}

  std::vector<Position> deciding_events(std::int64_t version) {
    const Time end = time_after(version);
    const SharedEvent latest = last_movement(end, version);
    const std::vector<Position> own =
        latest && latest->aggregate_version == version
            ? std::vector{latest->position}
            : indexed_events(database_, sku_, {kind_of<InventoryItem>, sku_},
                             latest ? latest->position : 0, version, version);
    if (own.empty() || !latest) return {};
    std::set<Position> positions{own[0]};
    add_movements(positions, end, own[0]);
    if (current_.policy) add_configurations(positions, own[0]);
    return {positions.begin(), positions.end()};
  }

 private:
  // Newest first, until `visit` returns false.
  void walk_back(Time end, std::size_t page_size, const auto& visit) {
    each_row(tables_, database_, table_,
             {.key = {{"sku", sku_}}, .to = end, .columns = {"location"}, .limit = page_size},
             [&](const tables::FoundRow& row) {
               return visit(std::get<Position>(row.value(table_.schema, "sequence")),
                            std::get<std::string>(row.value(table_.schema, "location")));
             });
  }

  // Null if there is none, or it is no longer kept.
  SharedEvent last_movement(Time end, std::int64_t most_version) {
    SharedEvents found;
    walk_back(end, 1, [&](Position position, const std::string&) {
      found = events_at(database_, {position});
      return !found.empty() && found[0]->aggregate_version > most_version;
    });
    return !found.empty() && found[0]->aggregate_version <= most_version ? found[0] : nullptr;
  }

  // The first millisecond before which the SKU had moved to the version or past it.
  Time time_after(std::int64_t version) {
    Time low{};
    Time high = ceil<milliseconds>(tables_.now()) + std::chrono::hours(24);
    while (low < high) {
      const Time middle = floor<milliseconds>(low + (high - low) / 2);
      const SharedEvent latest = last_movement(middle, INT64_MAX);
      if (latest && latest->aggregate_version >= version) {
        high = middle;
      } else {
        low = middle + milliseconds(1);
      }
    }
    return high;
  }

  // For each location the first, which fixes its place, and the last before `own`.
  void add_movements(std::set<Position>& positions, Time end, Position own) {
    std::map<std::string, Position> firsts;
    walk_back(end, 8, [&](Position position, const std::string& location) {
      if (position >= own) return true;
      if (firsts.insert_or_assign(location, position).second) positions.insert(position);
      return current_.locations.size() > 1;
    });
    for (const auto& [location, position] : firsts) positions.insert(position);
  }

  void add_configurations(std::set<Position>& positions, Position own) {
    for (const SharedEvent& event : events_of_key(
             database_, sku_, {std::string(event_type<StockConfigured>.name)}, 0, own, INT32_MAX)) {
      positions.insert(event->position);
    }
  }

  tables::WideTables& tables_;
  Database& database_;
  const InventoryItem& current_;
  const std::string sku_ = current_.sku.text();
  const tables::Table table_ = tables::table_named(database_, tables::movements_by_sku);
};

std::string ordering_key_of(const AggregateRef& aggregate, const State& state) {
  return std::visit(
      [&](const auto& each) {
        if constexpr (requires { each.order_id; }) return each.order_id.text();
        return aggregate.id;
      },
      state);
}

}  // namespace

std::optional<PastState> past_state(tables::WideTables& tables, Database& database,
                                    const AggregateRef& aggregate, const Snapshot& current,
                                    std::int64_t version) {
  const auto* item = current.as<InventoryItem>();
  const std::vector<Position> positions =
      item != nullptr ? StockPast(tables, database, *item).deciding_events(version)
                      : indexed_events(database, ordering_key_of(aggregate, *current.state),
                                       aggregate, 0, 1, version);
  const SharedEvents events = events_at(database, positions);
  if (events.empty() || events.size() < positions.size() ||
      events.back()->aggregate_version != version) {
    return std::nullopt;
  }
  // Retention has taken the first of them.
  if (item == nullptr && events.front()->aggregate_version != 1) return std::nullopt;
  PastState past;
  for (const SharedEvent& event : events) {
    const Event fact = decode_event(event->type, event->schema_version, event->payload);
    // A SKU may have been configured before the first of the movements that count.
    if (!past.after.state && leaf_if<StockConfigured>(fact) != nullptr) {
      past.after.state = std::make_shared<const State>(InventoryItem{item->sku});
    }
    past = {past.after, event, replay(past.after, fact, event->aggregate_version, event->time)};
  }
  return past;
}

}  // namespace ordercast
