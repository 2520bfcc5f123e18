#pragma once

#include "web/http/route.hpp"

namespace ordercast {

// The routes, and GET /v1/routes, which lists them all with the scope that each needs.
Routes with_route_list(Routes routes);

}  // namespace ordercast
