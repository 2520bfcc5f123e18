#pragma once

#include <future>
#include <ostream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "web/client/api_address.hpp"

namespace ordercast::test {

using Json = nlohmann::json;

struct Response {
  // Zero if there was no response.
  int status;
  // Null unless it is JSON.
  Json body;
  NamedValues headers;
  std::string text;

  std::string id() const { return body.at("id"); }
  std::string code() const { return body.is_object() ? body.value("code", "") : ""; }
  std::string header(std::string_view name) const;
};

std::ostream& operator<<(std::ostream& stream, const Response& response);

// A storefront's view of one service.
class ApiClient {
 public:
  ApiAddress address;

  std::future<Response> start(const std::string& method, const std::string& path,
                              const std::string& body, const NamedValues& headers = {}) const;
  Response send(const std::string& method, const std::string& path, const Json& body,
                const NamedValues& headers = {}) const;
  Response get(const std::string& path) const;
  Response post(const std::string& path, const Json& body = Json::object(),
                const NamedValues& headers = {}) const;

  // The body of a GET that must succeed.
  Json read(const std::string& path) const;
  // The items of every page. `path` may have a query.
  std::vector<Json> read_all(const std::string& path) const;
};

// With a key of its own unless one is given.
NamedValues idempotency_key(const std::string& key = "");

}  // namespace ordercast::test
