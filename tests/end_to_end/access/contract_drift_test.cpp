#include <gmock/gmock.h>

#include "web/http/openapi.hpp"

namespace ordercast::test {
namespace {

TEST(Contract, IsRefusedIfARouteOrItsDescriptionIsMissing) {
  using testing::HasSubstr;
  const Routes routes{{"GET", "/healthz", std::nullopt},
                      {"GET", "/healthz/", std::nullopt},
                      {"GET", "/v1/stock", Scope::read},
                      {"GET", "/v1/stock/", std::nullopt},
                      {"GET", "/v1/carts", Scope::read}};
  EXPECT_THAT([&] { openapi_document(routes, "1"); },
              testing::ThrowsMessage<std::logic_error>(
                  testing::AllOf(HasSubstr("GET /v1/carts has no description"),
                                 HasSubstr("GET /v1/stock/ has no description"),
                                 HasSubstr("POST /v1/orders is described but not served"),
                                 testing::Not(HasSubstr("/healthz")))));
}

}  // namespace
}  // namespace ordercast::test
