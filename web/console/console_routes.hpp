#pragma once

#include "web/http/route.hpp"

namespace ordercast {

// The console's page and files. They need no key: all that it shows comes from the API.
Routes console_routes();

}  // namespace ordercast
