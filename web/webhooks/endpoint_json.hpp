#pragma once

#include "persistence/registry/event_contracts.hpp"
#include "persistence/webhooks/endpoints.hpp"
#include "persistence/webhooks/failures.hpp"
#include "web/client/address_rule.hpp"
#include "web/http/fields.hpp"

// Endpoints in requests and replies.
namespace ordercast {

// Changes the settings that `body` names; a null puts one back to its default. `other_field` is
// the one further member that the caller reads itself.
Fields read_endpoint_settings(const Json& body, std::string_view other_field,
                              const AddressRule& rule, const schemas::EventContracts& contracts,
                              EndpointSettings& settings);

// Chat and automation services keep a secret in the URL's path.
enum class Secrecy { hide_path_too, hide_secret, show_secret };

// The values of custom headers are never shown, as they tend to be credentials.
std::string endpoint_view(const StoredEndpoint& stored, const FailureCounts& failures,
                          const schemas::EventContracts& contracts, Secrecy secrecy);

}  // namespace ordercast
