#pragma once

#include <string>

#include "persistence/database/database.hpp"

namespace ordercast {

// An AsyncAPI 3.0 document of the events that are sent, each in its newest major version.
std::string async_api(Database& database, const std::string& source, const std::string& version);

}  // namespace ordercast
