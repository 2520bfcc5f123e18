#pragma once

#include <string>

namespace ordercast {

// Sends the log to standard error, one JSON object a line.
void start_logging();

// Throws InvalidValue.
void set_log_level(const std::string& name);

}  // namespace ordercast
