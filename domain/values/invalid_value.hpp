#pragma once

#include <stdexcept>

namespace ordercast {

// Thrown instead of building a value that breaks its type's rule. The text completes a sentence
// that starts with the field's name ("must be ...") and never repeats the value.
struct InvalidValue : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

}  // namespace ordercast
