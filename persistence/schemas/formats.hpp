#pragma once

#include <string_view>

namespace ordercast::schemas {

// A value of the keyword `format` that is checked.
struct Format {
  std::string_view name;
  bool (*fits)(std::string_view text);
  std::string_view example;
};

// Null for any other, which is only a note.
const Format* format_named(std::string_view name);

}  // namespace ordercast::schemas
