#pragma once

#include <algorithm>
#include <string_view>

namespace ordercast {

// W3C Trace Context says to ignore a value that is not well formed.
inline bool is_traceparent(std::string_view text) {
  constexpr std::string_view shape = "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";
  const auto fits = [](char letter, char expected) {
    if (expected == '-') return letter == '-';
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f');
  };
  const auto is_zero = [](std::string_view id) { return id.find_first_not_of('0') == id.npos; };
  return std::ranges::equal(text, shape, fits) && !text.starts_with("ff") &&
         !is_zero(text.substr(3, 32)) && !is_zero(text.substr(36, 16));
}

}  // namespace ordercast
