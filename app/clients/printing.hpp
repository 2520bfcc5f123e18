#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/output.hpp"

namespace ordercast {

// A string with JSON's escapes, so that no sender's text can steer the terminal; or a number.
inline std::string printable(const nlohmann::json& value) {
  const std::string text = value.dump();
  return value.is_string() ? text.substr(1, text.size() - 2) : text;
}

// One line for people, or the event itself.
inline void print_event(const nlohmann::json& event, bool as_json) {
  if (as_json) return print_json(event);
  const auto shown = [&](const char* name) { return printable(event.value(name, "")); };
  fmt::print("{:27}  {:22}  {}\n", shown("time"), shown("type"), shown("partitionkey"));
}

}  // namespace ordercast
