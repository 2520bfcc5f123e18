#pragma once

#include <string>

#include "web/http/message.hpp"

namespace ordercast {

// The status line and the headers. Beast's serializer would be a sixth of the cost of a refusal.
std::string response_head(const HttpResponse& response, bool keep_alive);

}  // namespace ordercast
