#include "domain/tables/invalid_input.hpp"

namespace ordercast::tables {

std::string pointer_step(std::string_view name) {
  std::string step = "/";
  for (const char letter : name) {
    if (letter == '~' || letter == '/') {
      step += letter == '~' ? "~0" : "~1";
    } else {
      step += letter;
    }
  }
  return step;
}

std::string pointer_step(std::size_t index) {
  return "/" + std::to_string(index);
}

}  // namespace ordercast::tables
