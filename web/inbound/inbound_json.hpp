#pragma once

#include <vector>

#include "persistence/inbound/inbound_events.hpp"
#include "persistence/inbound/sources.hpp"
#include "web/http/fields.hpp"
#include "web/registry/schema_gate.hpp"

namespace ordercast {

// One structured CloudEvent or a batch of them. Throws a Problem, for the whole body, if one is
// malformed, does not fit its schema, or is of a type that the source was not given.
std::vector<InboundEvent> read_inbound_events(const Json& body, const InboundSource& source,
                                              SchemaGate& gate);

}  // namespace ordercast
