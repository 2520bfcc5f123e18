#pragma once

#include "web/http/route.hpp"

namespace ordercast {

// The OpenAPI document: the routes, joined with their descriptions in web/openapi. Throws
// std::logic_error, naming them, if a route has no description or a description has no route.
std::string openapi_document(const Routes& routes, const std::string& version);

// The routes, and GET /openapi.json, which describes them all.
Routes with_openapi(Routes routes, const std::string& version);

}  // namespace ordercast
