#pragma once

#include <algorithm>
#include <string_view>

namespace ordercast {

// W3C Trace Context says to ignore a value that is not well formed.
inline bool is_traceparent(std::string_view text) {
  constexpr std::string_view shape = "xx-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-xxxxxxxxxxxxxxxx-xx";
  return std::ranges::equal(text, shape, [](char letter, char expected) {
    if (expected == '-') return letter == '-';
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f');
  });
}

}  // namespace ordercast
