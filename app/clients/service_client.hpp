#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "app/cli/command_line.hpp"
#include "web/client/api_address.hpp"

// What the commands that talk to a running service share.
namespace ordercast {

void add_service_options(Subcommand& command, ApiAddress& service);

// Throws, with what to do about it, unless the response is a 2xx.
void require_success(const ApiAddress& service, const ClientResponse& response);

// The body of a request that must succeed.
nlohmann::json call_service(HttpClient& client, const ApiAddress& service,
                            const std::string& method, const std::string& path,
                            const nlohmann::json& body);

// A string with JSON's escapes, so that no sender's text can steer the terminal; or a number.
std::string printable(const nlohmann::json& value);

// One line for people, or the event itself.
void print_event(const nlohmann::json& event, bool as_json);

}  // namespace ordercast
