#include "web/http/message.hpp"

#include <algorithm>
#include <cctype>

namespace ordercast {

const std::string* find_value(const NamedValues& values, std::string_view name) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  for (const auto& [key, value] : values) {
    if (std::ranges::equal(key, name, {}, lower, lower)) return &value;
  }
  return nullptr;
}

}  // namespace ordercast
