#pragma once

#include <boost/algorithm/string/case_conv.hpp>

#include "tests/support/service/api_client.hpp"

namespace ordercast::test {

// The method, path and scope of each operation in the contract. The scope is null without a key.
inline std::vector<Json> routes_of(const ApiClient& service) {
  const Json paths = service.read("/openapi.json").at("paths");
  std::vector<Json> routes;
  for (const auto& [path, methods] : paths.items()) {
    for (const auto& [method, operation] : methods.items()) {
      const Json& security = operation.at("security");
      routes.push_back({{"method", boost::to_upper_copy(method)},
                        {"path", path},
                        {"scope", security.empty() ? Json() : security[0]["apiKey"][0]}});
    }
  }
  return routes;
}

}  // namespace ordercast::test
