#pragma once

#include "tests/support/service/shop_test.hpp"

namespace ordercast::test {

class TableTest : public ShopTest {
 protected:
  explicit TableTest(const Arguments& more_arguments = {}) : ShopTest(more_arguments) {}

  Response declare(const std::string& name, const Json& definition) const {
    return service.send("PUT", "/v1/tables/" + name, definition);
  }
  Response post_to(const std::string& name, const std::string& route,
                   const Json& body = Json::object()) const {
    return service.post("/v1/tables/" + name + '/' + route, body);
  }
  Json rows_of(const std::string& name, const Json& key) const {
    return post_to(name, "query", {{"key", key}, {"limit", 1000}}).body.at("data");
  }
};

// One member of each item.
inline Json each_of(const Json& items, const std::string& member) {
  Json members = Json::array();
  for (const Json& item : items) members.push_back(item.value(member, Json()));
  return members;
}

inline std::string pointer_of(const Response& response) {
  if (response.status != 422) return "status " + std::to_string(response.status);
  return response.body.at("errors").at(0).at("pointer");
}

}  // namespace ordercast::test
