#include "persistence/webhooks/endpoints.hpp"

#include "domain/webhooks/limits.hpp"
#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/json_writer.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/outbox/retention.hpp"
#include "persistence/registry/event_contracts.hpp"
#include "persistence/webhooks/forms.hpp"

namespace ordercast {
namespace {

const std::string select_endpoints = R"sql(
  SELECT id, settings, status, secret, previous_secret, previous_secret_expires_at, created_at,
         version, position, head - position, circuit_is_open
  FROM webhook_endpoints JOIN outbox_readers ON name = 'webhook:' || id, journal
)sql";

std::vector<StoredEndpoint> endpoints_in(Rows rows) {
  std::vector<StoredEndpoint> endpoints;
  for (Row& row : rows) {
    endpoints.push_back({{row.take(0), from_json_text<EndpointSettings>(row.text(1)),
                          enum_named<EndpointStatus>(row.text(2)), row.take(3), row.cells[4],
                          row.is_null(5) ? std::nullopt : std::optional(row.time(5)), row.time(6)},
                         row.integer(7),
                         row.integer(8),
                         row.integer(9),
                         row.boolean(10)});
  }
  return endpoints;
}

}  // namespace

bool create_endpoint(Database& database, const Endpoint& endpoint, StartingPoint start) {
  const Rows created =
      database.run(R"sql(
    WITH created AS (
      INSERT INTO webhook_endpoints (id, settings, status, secret, created_at)
      SELECT $1::uuid, $2, 'active', $3, $4::timestamptz
      WHERE (SELECT count(*) FROM webhook_endpoints) < $5
      RETURNING id)
    INSERT INTO outbox_readers (name, position)
    SELECT 'webhook:' || id, CASE WHEN $6 THEN head ELSE 0 END FROM created, journal
    RETURNING 1
  )sql",
                   endpoint.id, json_text(endpoint.settings), endpoint.secret, endpoint.created_at,
                   limits::webhook_endpoints, start == StartingPoint::now);
  return !created.empty();
}

std::optional<StoredEndpoint> find_endpoint(Database& database, const std::string& id) {
  auto found = endpoints_in(database.run(select_endpoints + "WHERE id = $1", id));
  if (found.empty()) return std::nullopt;
  Endpoint& endpoint = found.front().endpoint;
  endpoint.shapes = schemas::EventContracts(database).shapes_for(endpoint.settings);
  return std::move(found.front());
}

std::vector<StoredEndpoint> list_endpoints(Database& database, const std::string& after,
                                           std::size_t limit) {
  return endpoints_in(
      database.run(select_endpoints + "WHERE id > $1 ORDER BY id LIMIT $2", after, limit));
}

bool change_endpoint(Database& database, const std::string& id,
                     const std::function<void(Endpoint&)>& change) {
  std::optional<StoredEndpoint> found;
  database.transaction([&] {
    schemas::lock_registry(database);
    database.run("SELECT 1 FROM webhook_endpoints WHERE id = $1 FOR UPDATE", id);
    found = find_endpoint(database, id);
    if (!found) return;
    Endpoint changed = found->endpoint;
    change(changed);
    // What the holder has read ahead was chosen by the old types, so it must start afresh.
    const bool is_fenced = changed.settings.event_types != found->endpoint.settings.event_types;
    database.run(R"sql(
      UPDATE webhook_endpoints
      SET version = version + 1, settings = $2, status = $3, secret = $4, previous_secret = $5,
          previous_secret_expires_at = $6, lease_epoch = lease_epoch + $7::boolean::integer
      WHERE id = $1
    )sql",
                 id, json_text(changed.settings), enum_name(changed.status), changed.secret,
                 changed.previous_secret, changed.previous_secret_expires_at, is_fenced);
  });
  return found.has_value();
}

void touch_endpoints(Database& database) {
  database.run("UPDATE webhook_endpoints SET version = version + 1");
}

bool delete_endpoint(Database& database, const std::string& id) {
  const Rows deleted = database.run(R"sql(
    WITH deleted AS (DELETE FROM webhook_endpoints WHERE id = $1 RETURNING id)
    DELETE FROM outbox_readers USING deleted WHERE name = 'webhook:' || id RETURNING 1
  )sql",
                                    id);
  return !deleted.empty();
}

void rewind_endpoint(Database& database, const std::string& id, Time since) {
  database.transaction([&] {
    hold_events_since(database, since);
    const Position before = last_position_before(database, since);
    database.run("UPDATE webhook_endpoints SET lease_epoch = lease_epoch + 1 WHERE id = $1", id);
    database.run(
        "UPDATE outbox_readers SET position = least(position, $2) WHERE name = 'webhook:' || $1",
        id, before);
    // The cursor will come to these in their turn. Earlier failures go on holding their keys back.
    database.run("DELETE FROM webhook_failures WHERE endpoint_id = $1 AND position > $2", id,
                 before);
  });
}

}  // namespace ordercast
