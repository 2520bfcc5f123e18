#pragma once

#include "actors/subscribers/inbox.hpp"
#include "web/http/route.hpp"

namespace ordercast {

// Taking signed events. Anyone can make this route query, so `pool` should be its own.
Routes inbound_routes(Core& core, Inbox& inbox, DatabasePool& pool);

// Managing the sources that may send them.
Routes source_routes(DatabasePool& pool);

// Lower-case letters, digits, dashes and underscores, so that it needs no escaping in a URL.
bool is_source_name(std::string_view name);

}  // namespace ordercast
