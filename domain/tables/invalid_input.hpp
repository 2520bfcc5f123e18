#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "domain/values/invalid_value.hpp"

namespace ordercast::tables {

// An InvalidValue that knows where in a definition, batch or query it is, as a JSON pointer.
struct InvalidInput : InvalidValue {
  InvalidInput(std::string where, const std::string& detail)
      : InvalidValue(detail), pointer(std::move(where)) {}

  std::string pointer;
};

std::string pointer_step(std::string_view name);
std::string pointer_step(std::size_t index);

// Runs `work`, and places whatever it refuses under a member's name or an element's index.
template <class Step, class Work>
decltype(auto) within(const Step& step, const Work& work) {
  try {
    return work();
  } catch (const InvalidInput& refusal) {
    throw InvalidInput(pointer_step(step) + refusal.pointer, refusal.what());
  } catch (const InvalidValue& refusal) {
    throw InvalidInput(pointer_step(step), refusal.what());
  }
}

}  // namespace ordercast::tables
