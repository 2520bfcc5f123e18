#include "domain/webhooks/limits.hpp"
#include "persistence/system/new_uuid.hpp"
#include "persistence/webhooks/forms.hpp"
#include "web/http/page.hpp"
#include "web/webhooks/endpoint_json.hpp"
#include "web/webhooks/signature.hpp"
#include "web/webhooks/webhook_api.hpp"

namespace ordercast {

BOOST_DESCRIBE_ENUM(StartingPoint, now, beginning)

namespace {

std::string endpoint_id_in(const HttpRequest& http) {
  return format_uuid(id_in_path(http, "endpoint"));
}

std::string view_of(Database& database, const StoredEndpoint& stored,
                    Secrecy secrecy = Secrecy::hide_secret) {
  return endpoint_view(stored, count_failures(database, stored.endpoint.id),
                       schemas::EventContracts(database), secrecy);
}

StoredEndpoint existing(Database& database, const std::string& id) {
  std::optional<StoredEndpoint> stored = find_endpoint(database, id);
  if (!stored) throw not_found("endpoint");
  return std::move(*stored);
}

StoredEndpoint changed(const WebhookApi& api, const HttpRequest& http, Database& database,
                       const std::function<void(Endpoint&)>& change) {
  const std::string id = endpoint_id_in(http);
  // First, so that a change which restarts delivery repeats as little as possible.
  api.relay.refresh();
  if (!change_endpoint(database, id, change)) throw not_found("endpoint");
  api.relay.refresh();
  return existing(database, id);
}

HttpResponse post_endpoint(const WebhookApi& api, const HttpRequest& http, Database& database) {
  Endpoint endpoint{
      .id = format_uuid(new_uuid()), .secret = new_webhook_secret(), .created_at = system_time()};
  const Json body = parse_body(http.body);
  database.transaction([&] {
    schemas::lock_registry(database);
    const schemas::EventContracts contracts(database);
    endpoint.settings.pins = contracts.current_pins();
    const Fields fields =
        read_endpoint_settings(body, "start", api.transport.rule(), contracts, endpoint.settings);
    if (!create_endpoint(database, endpoint,
                         fields.optional<StartingPoint>("start").value_or(StartingPoint::now))) {
      throw Problem(
          409, "too_many_endpoints",
          fmt::format("There may be {} endpoints. Delete one first.", limits::webhook_endpoints));
    }
  });
  api.relay.refresh();
  return {201, view_of(database, existing(database, endpoint.id), Secrecy::show_secret)};
}

Secrecy secrecy_towards(const HttpRequest& http) {
  return http.scope == Scope::admin ? Secrecy::hide_secret : Secrecy::hide_path_too;
}

HttpResponse get_endpoints(const WebhookApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  const schemas::EventContracts contracts(database);
  return page_response(
      list_endpoints(database, format_uuid(uuid_cursor_in(query)), limit + 1), limit,
      [&](const StoredEndpoint& stored) {
        return endpoint_view(stored, count_failures(database, stored.endpoint.id), contracts,
                             secrecy_towards(http));
      },
      [](const StoredEndpoint& last) { return last.endpoint.id; });
}

HttpResponse get_endpoint(const WebhookApi&, const HttpRequest& http, Database& database) {
  return {200, view_of(database, endpoint_in_path(http, database), secrecy_towards(http))};
}

HttpResponse patch_endpoint(const WebhookApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const auto change = [&](Endpoint& endpoint) {
    const Fields fields = read_endpoint_settings(
        body, "status", api.transport.rule(), schemas::EventContracts(database), endpoint.settings);
    endpoint.status = fields.optional<EndpointStatus>("status").value_or(endpoint.status);
  };
  return {200, view_of(database, changed(api, http, database, change))};
}

HttpResponse remove_endpoint(const WebhookApi& api, const HttpRequest& http, Database& database) {
  if (!delete_endpoint(database, endpoint_id_in(http))) throw not_found("endpoint");
  api.relay.refresh();
  return {204};
}

HttpResponse rotate_secret(const WebhookApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const std::chrono::seconds overlap(
      Fields(body, {"overlap_seconds"})
          .integer("overlap_seconds", 0, limits::longest_secret_overlap.count())
          .value_or(24 * 60 * 60));
  const auto rotate = [&](Endpoint& endpoint) {
    endpoint.previous_secret = std::exchange(endpoint.secret, new_webhook_secret());
    endpoint.previous_secret_expires_at = system_time() + overlap;
  };
  return {201, view_of(database, changed(api, http, database, rotate), Secrecy::show_secret)};
}

}  // namespace

StoredEndpoint endpoint_in_path(const HttpRequest& http, Database& database) {
  return existing(database, endpoint_id_in(http));
}

Routes endpoint_routes(const WebhookApi& api) {
  return {
      {"POST", "/v1/webhook-endpoints", Scope::admin, api.handler(post_endpoint)},
      {"GET", "/v1/webhook-endpoints", Scope::read, api.handler(get_endpoints)},
      {"GET", "/v1/webhook-endpoints/{id}", Scope::read, api.handler(get_endpoint)},
      {"PATCH", "/v1/webhook-endpoints/{id}", Scope::admin, api.handler(patch_endpoint)},
      {"DELETE", "/v1/webhook-endpoints/{id}", Scope::admin, api.handler(remove_endpoint)},
      {"POST", "/v1/webhook-endpoints/{id}/secret-rotations", Scope::admin,
       api.handler(rotate_secret)},
  };
}

}  // namespace ordercast
