#pragma once

#include <string>

#include "web/client/http_client.hpp"

namespace ordercast {

// A running ordercast, as its commands call it.
struct ApiAddress {
  std::string url = "http://127.0.0.1:8420";
  std::string api_key;

  ClientRequest request(std::string method, const std::string& path, std::string body = "") const {
    return {std::move(method),
            Url(url.substr(0, url.find_last_not_of('/') + 1) + path),
            {{"Authorization", "Bearer " + api_key}, {"Content-Type", "application/json"}},
            std::move(body)};
  }
};

}  // namespace ordercast
