#pragma once

#include <string>
#include <string_view>

#include "domain/webhooks/event_shape.hpp"
#include "persistence/access/api_keys.hpp"
#include "persistence/outbox/stored_event.hpp"

namespace ordercast {

// CloudEvents 1.0 JSON with the row's attributes, around data of that major version.
std::string enveloped(const StoredEvent& event, std::string_view source, int major,
                      std::string_view data);

// The integration event for a published outbox row, in the reader's shape if it has one for the
// type. Throws if the row is damaged.
std::string cloud_event(const StoredEvent& event, std::string_view source,
                        const EventShapes& shapes = {});

// The same, but a damaged row becomes an event with `"damaged": true` and no data. A list must
// neither hide such an event nor stop at it.
std::string listed_event(const StoredEvent& event, std::string_view source,
                         const EventShapes& shapes = {});

// An event of the type webhook.test, about the endpoint that it is sent to.
std::string test_event(const std::string& id, std::string_view source,
                       const std::string& endpoint_id, Time now);

// A position as the `sequence` attribute has it: padded, so that it compares as text.
std::string sequence_text(Position position);

// Notifications carry contact details and their text, except for a key that may only read.
SharedEvents as_shown_to(Scope scope, Database& database, SharedEvents events);

}  // namespace ordercast
