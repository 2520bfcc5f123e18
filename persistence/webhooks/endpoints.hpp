#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "domain/webhooks/endpoint.hpp"
#include "persistence/database/database.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

struct StoredEndpoint {
  Endpoint endpoint;
  // Raised by every change.
  std::int64_t version;
  Position position;
  std::int64_t lag;
  bool circuit_is_open;
};

enum class StartingPoint { now, beginning };

// False if there are limits::webhook_endpoints already.
bool create_endpoint(Database& database, const Endpoint& endpoint, StartingPoint start);
std::optional<StoredEndpoint> find_endpoint(Database& database, const std::string& id);
// Oldest first, and without their shapes.
std::vector<StoredEndpoint> list_endpoints(Database& database, const std::string& after,
                                           std::size_t limit);

// Each is false if there is no such endpoint. Nothing is changed if `change` throws.
bool change_endpoint(Database& database, const std::string& id,
                     const std::function<void(Endpoint&)>& change);
bool delete_endpoint(Database& database, const std::string& id);

// Makes the relays read every endpoint anew, as they must after a contract has changed.
void touch_endpoints(Database& database);

// Makes the endpoint receive again whatever happened at or after `since`.
void rewind_endpoint(Database& database, const std::string& id, Time since);

}  // namespace ordercast
