#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/values/time.hpp"
#include "web/http/message.hpp"

// Standard Webhooks 1.0.
namespace ordercast {

std::string new_webhook_secret();
// Throws InvalidValue unless it is whsec_ and 24 to 64 bytes in base64.
void require_webhook_secret(const std::string& secret);

// webhook-id, webhook-timestamp, and webhook-signature with one entry a secret.
NamedValues signature_headers(const std::vector<std::string>& secrets, const std::string& id,
                              Time now, std::string_view body);

// What is wrong with the request's signature, or none if it is sound.
std::optional<std::string> signature_fault(const std::string& secret, const NamedValues& headers,
                                           std::string_view body, Time now);

}  // namespace ordercast
