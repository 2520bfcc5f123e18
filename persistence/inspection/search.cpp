#include "persistence/inspection/search.hpp"

#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/system/clock.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast {
namespace {

constexpr std::size_t hits_per_way = 20;

void add_hits(std::vector<SearchHit>& hits, Rows rows) {
  for (Row& row : rows) hits.push_back({row.take(0), row.take(1), row.take(2)});
}

std::optional<Uuid> as_uuid(const std::string& text) {
  try {
    return parse_uuid(text);
  } catch (const InvalidValue&) {
    return std::nullopt;
  }
}

std::vector<Kind> kinds_that_have(Database& database, const std::string& id) {
  std::vector<Kind> kinds;
  for (Kind kind = 0; kind < kind_count; ++kind) {
    if (could_be_id(kind, id) && !load_states(database, kind, {id}).empty()) kinds.push_back(kind);
  }
  return kinds;
}

// SKUs are found by their start instead.
void add_aggregates_with_id(std::vector<SearchHit>& hits, Database& database,
                            const std::string& id) {
  for (const Kind kind : kinds_that_have(database, id)) {
    const std::string name(name_of(kind));
    if (kind != kind_of<InventoryItem>) hits.push_back({name, id, name + " id"});
  }
}

Rows things_with_id(Database& database, const Uuid& id) {
  return database.run(R"sql(
    SELECT 'webhook_endpoint', id::text, 'endpoint id' FROM webhook_endpoints WHERE id = $1
    UNION ALL SELECT aggregate_type, aggregate_id, 'parked reaction' FROM parked_reactions
              WHERE id = $1
  )sql",
                      format_uuid(id));
}

// These ids have no index, but each says when it was drawn, and the outbox is in order of time.
Rows events_with_id(Database& database, const Uuid& id) {
  using namespace std::chrono_literals;
  constexpr Position most_events_read = 50'000;
  const std::optional<Time> drawn_at = time_of_uuid(id);
  if (!drawn_at || *drawn_at > system_time() + 24h) return {};
  return database.run(R"sql(
    SELECT CASE WHEN ordering_key = aggregate_id THEN aggregate_type ELSE 'order' END,
           ordering_key, CASE event_id WHEN $1 THEN 'event id' ELSE 'correlation id' END
    FROM outbox
    WHERE position > $2 AND position <= $2 + $3::bigint AND $1 IN (event_id, correlation_id)
    ORDER BY position LIMIT 1
  )sql",
                      format_uuid(id), last_position_before(database, *drawn_at - 100ms),
                      most_events_read);
}

Rows things_with_name(Database& database, const Label& name) {
  return database.run(R"sql(
    (SELECT 'order', id::text, 'reference' FROM orders WHERE reference = $1
     ORDER BY orders.id DESC LIMIT $2)
    UNION ALL
    (SELECT 'payment', id::text, 'provider reference' FROM payments WHERE reference = $1 LIMIT $2)
    UNION ALL
    (SELECT 'order', id::text, 'customer id' FROM orders WHERE customer_id = $1
     ORDER BY orders.id DESC LIMIT $2)
  )sql",
                      name, hits_per_way);
}

void add_subject_of_key(std::vector<SearchHit>& hits, Database& database, const Label& key) {
  for (const Row& row :
       database.run("SELECT subject_id FROM idempotency_keys WHERE key = $1", key)) {
    const std::string& id = row.text(0);
    for (const Kind kind : kinds_that_have(database, id)) {
      hits.push_back({std::string(name_of(kind)), id, "idempotency key"});
    }
  }
}

}  // namespace

std::vector<SearchHit> search(Database& database, const Label& text) {
  std::vector<SearchHit> hits;
  const std::optional<Uuid> id = as_uuid(text.text());
  add_aggregates_with_id(hits, database, id ? format_uuid(*id) : text.text());
  if (id) add_hits(hits, things_with_id(database, *id));
  if (id && hits.empty()) add_hits(hits, events_with_id(database, *id));
  add_hits(hits, things_with_name(database, text));
  add_subject_of_key(hits, database, text);
  for (StoredVersion& sku :
       list_versions(database, kind_of<InventoryItem>, text.text(), "", hits_per_way)) {
    const bool is_exact = sku.id == text.text();
    hits.insert(is_exact ? hits.begin() : hits.end(),
                {"inventory", std::move(sku.id), is_exact ? "SKU" : "start of a SKU"});
  }
  return hits;
}

}  // namespace ordercast
