#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "domain/values/invalid_value.hpp"

namespace ordercast::tables {

// Specialised for each enumeration that users spell out: an array of its names, in order.
template <class Enum>
constexpr auto names_of = nullptr;

template <class Enum>
std::string_view name_of(Enum value) {
  return names_of<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
Enum named(std::string_view name) {
  const auto& names = names_of<Enum>;
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string choices;
  for (const std::string_view choice : names) (choices += choices.empty() ? "" : ", ") += choice;
  throw InvalidValue("must be one of " + choices);
}

}  // namespace ordercast::tables
