#include <regex>

#include "tests/end_to_end/access/access_test.hpp"
#include "tests/end_to_end/access/served_routes.hpp"

namespace ordercast::test {
namespace {

// From the weakest. A stranger has no key, and then a wrong one.
const std::vector<Json> scope_ladder{nullptr, "read", "orders", "admin"};

std::ptrdiff_t rank_of(const Json& scope) {
  return std::ranges::find(scope_ladder, scope) - scope_ladder.begin();
}

// The weakest scope that a route may have, stated apart from the routes themselves.
Json weakest_scope_for(const std::string& route) {
  static const std::vector<std::pair<std::regex, Json>> rules{
      {std::regex(R"(GET /(healthz|readyz|(open|async)api\.json|console.*|))"), nullptr},
      {std::regex(R"(POST /v1/inbound/[^/]+)"), nullptr},
      {std::regex(R"(GET .*/client-secret)"), "orders"},
      {std::regex(R"(GET .*|POST /v1/tables/.*(query|totals|plans?))"), "read"},
      {std::regex(R"(POST /registry/(compatibility/.*|subjects/[^/]+))"), "read"},
      {std::regex(R"(\w+ /v1/(orders|payments|stock|records|tables/[^/]+/rows).*)"), "orders"}};
  for (const auto& [pattern, scope] : rules) {
    if (std::regex_match(route, pattern)) return scope;
  }
  return "admin";
}

TEST_F(Access, EveryRouteTakesExactlyTheKeysOfItsScope) {
  // So that the routes of a provider do their checks. Nothing calls it.
  const RunningService whole({"--database-url", database_url, "--stripe-secret-key", "sk_test_1",
                              "--stripe-webhook-secret", "whsec_1", "--stripe-url",
                              "http://127.0.0.1:1"});
  const std::vector<std::pair<std::string, Json>> callers{
      {"", nullptr},
      {"oc_guess", nullptr},
      {client_with_scope("read").address.api_key, "read"},
      {client_with_scope("orders").address.api_key, "orders"},
      {client_with_scope("admin").address.api_key, "admin"}};
  const std::vector<Json> routes = routes_of(whole);
  ASSERT_GT(routes.size(), 60);

  for (const Json& route : routes) {
    const std::string name =
        route["method"].get<std::string>() + ' ' + route["path"].get<std::string>();
    const Json& needed = route["scope"];
    EXPECT_GE(rank_of(needed), rank_of(weakest_scope_for(name))) << name;
    const std::string call =
        std::regex_replace(name, std::regex(R"(\{\w+\})"), "0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b");
    for (const auto& [key, scope] : callers) {
      const int status = RawConnection(whole.address.url, request_head(call, key)).status();
      if (rank_of(scope) < rank_of(needed)) {
        EXPECT_EQ(status, scope.is_null() ? 401 : 403) << name << " as " << scope;
      } else if (name.starts_with("POST /v1/inbound/")) {
        EXPECT_THAT(status, testing::AnyOf(401, 404)) << name << " unsigned, as " << scope;
      } else {
        EXPECT_THAT(status, testing::Not(testing::AnyOf(0, 401, 403, 405, 500)))
            << name << " as " << scope;
      }
    }
  }
}

}  // namespace
}  // namespace ordercast::test
