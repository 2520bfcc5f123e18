#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include <sys/types.h>

namespace ordercast::test {

// A sanitizer's own memory swamps the program's.
#ifdef ORDERCAST_SANITIZED
constexpr bool memory_is_measurable = false;
#else
constexpr bool memory_is_measurable = true;
#endif

inline std::string text_of_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// A line of /proc/PID/status, such as VmHWM for the peak of resident memory.
inline std::int64_t megabytes_of(pid_t process, const std::string& measure) {
  const std::string status = text_of_file("/proc/" + std::to_string(process) + "/status");
  return std::stoll(status.substr(status.find(measure + ':') + measure.size() + 1)) / 1024;
}

}  // namespace ordercast::test
