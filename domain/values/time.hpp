#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ordercast {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

// RFC 3339 with any offset. Digits past the microsecond are dropped.
Time parse_time(std::string_view text);
// RFC 3339 in UTC with six decimals, so that times sort as text.
std::string format_time(Time time);

}  // namespace ordercast
