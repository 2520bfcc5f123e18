#pragma once

#include "persistence/registry/event_contracts.hpp"
#include "web/http/fields.hpp"

// What an endpoint has asked of the contracts: its `fields` and its `major_versions`.
namespace ordercast {

// Changes those that `body` names. Every declared field must be in one of the contracts that the
// endpoint is then sent, since a misspelt one would be left out in silence.
void read_endpoint_contract(const Json& body, const Fields& fields,
                            const schemas::EventContracts& contracts, EndpointSettings& settings);

// For each type that it subscribes to.
Json major_versions_of(const EndpointSettings& settings, const schemas::EventContracts& contracts);

}  // namespace ordercast
