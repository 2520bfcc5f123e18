#pragma once

#include "actors/webhooks/relay.hpp"
#include "persistence/webhooks/endpoints.hpp"
#include "web/http/route.hpp"
#include "web/tables/table_api.hpp"
#include "web/webhooks/http_transport.hpp"

namespace ordercast {

// What the handlers of /v1/webhook-endpoints work with.
struct WebhookApi {
  Relay& relay;
  HttpTransport& transport;
  tables::TableApi& tables;
  DatabasePool& pool;

  // What it changes in an existing endpoint, as by a replay, enters the operator log.
  Handler handler(HttpResponse (*work)(const WebhookApi&, const HttpRequest&, Database&)) const;
};

// Throws a 404.
StoredEndpoint endpoint_in_path(const HttpRequest& http, Database& database);

Routes endpoint_routes(const WebhookApi& api);
Routes delivery_routes(const WebhookApi& api);

}  // namespace ordercast
