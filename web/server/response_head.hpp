#pragma once

#include <string>

#include "web/http/message.hpp"

namespace ordercast {

// The status line and the headers. Beast's serializer costs several microseconds more.
std::string response_head(const HttpResponse& response, bool keep_alive);

}  // namespace ordercast
