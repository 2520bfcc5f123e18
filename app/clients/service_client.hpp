#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "app/cli/command_line.hpp"
#include "web/client/api_address.hpp"

namespace ordercast {

void add_service_options(Subcommand& command, ApiAddress& service);

// How a command talks to a running service. What it throws says what to do.
class ServiceClient {
 public:
  explicit ServiceClient(ApiAddress address);

  const ApiAddress& address() const { return address_; }
  HttpClient& http() { return http_; }

  // The body of a request that must succeed.
  nlohmann::json call(const std::string& method, const std::string& path,
                      const nlohmann::json& body);
  nlohmann::json get(const std::string& path);

  // Both throw unless the response is a 2xx.
  void require_success(const ClientResponse& response) const;
  nlohmann::json body_of(const ClientResponse& response) const;

 private:
  ApiAddress address_;
  HttpClient http_;
};

// As one segment of a path, or one value of a query.
std::string escaped(std::string_view text);

}  // namespace ordercast
