#pragma once

#include "actors/core/messages.hpp"

// How a step shows among its aggregate's messages.
namespace ordercast {

// Names the command and whoever called for it, and not the directory that passed it on.
MessageLabel label_of(const Step& step);

void note_in_turn(const Step& step, const std::vector<NewEvent>& events,
                  std::optional<Refusal> refusal);

}  // namespace ordercast
