#pragma once

#include "web/events/event_streams.hpp"
#include "web/http/route.hpp"

namespace ordercast {

// Reading integration events by page, by order and as a stream.
Routes event_routes(DatabasePool& pool, EventStreams& streams, const std::string& source);

}  // namespace ordercast
