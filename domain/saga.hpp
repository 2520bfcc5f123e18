#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/aggregates.hpp"

namespace ordercast {

// A command that an event calls for.
struct Reaction {
  std::string_view subscription;
  Command command;

  // Tells this reaction from the others to the same event. It is stored, so names must last.
  std::string handler() const { return std::string(subscription) + ':' + target_of(command).id; }
};

std::vector<Reaction> reactions_to(const Event& event);

}  // namespace ordercast
