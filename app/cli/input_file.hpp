#pragma once

#include <fstream>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

namespace ordercast {

// The file that an argument names, or standard input for -. It never reads far past the limit.
inline std::string read_input_file(const std::string& path, std::size_t most_bytes) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string text(most_bytes + 1, '\0');
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  if (!file.is_open() || file.bad()) {
    throw std::runtime_error("cannot read " + path + "; check its path and who may read it");
  }
  if (text.size() > most_bytes) {
    throw std::runtime_error(fmt::format("{} is over {} bytes; split it", path, most_bytes));
  }
  return text;
}

}  // namespace ordercast
