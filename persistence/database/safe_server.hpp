#pragma once

#include "persistence/database/database.hpp"

namespace ordercast {

// Throws, with what to change, if the server or the way to it would break a promise. What is safe
// on some systems only is logged as a warning.
void require_safe_server(Database& database);

}  // namespace ordercast
