#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

namespace ordercast {

inline bool takes_a_secret(std::string_view flag) {
  return flag.starts_with("--") &&
         (flag.ends_with("-key") || flag.ends_with("secret") || flag.ends_with("password") ||
          flag.ends_with("token") || flag == "--database-url");
}

// Overwrites the values of such flags, because every user of the machine can read a process's
// arguments.
inline void hide_secret_arguments(std::span<char*> arguments) {
  bool is_secret = false;
  for (char* argument : arguments) {
    const std::span text(argument, std::strlen(argument));
    const auto equals = std::ranges::find(text, '=');
    if (std::exchange(is_secret, false)) {
      std::ranges::fill(text, '*');
    } else if (takes_a_secret({text.begin(), equals})) {
      is_secret = equals == text.end();
      if (!is_secret) std::fill(equals + 1, text.end(), '*');
    }
  }
}

}  // namespace ordercast
