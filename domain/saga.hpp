#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/aggregates.hpp"

namespace ordercast {

// One kind of aggregate listening for one type of event.
struct Subscription {
  std::string_view name;
  // An index into AllFacts.
  std::size_t fact;
  Kind publisher;
  Kind subscriber;
  std::function<std::vector<Command>(const Event&)> react;
};

const std::vector<Subscription>& subscriptions();

// Tells a reaction from the others to the same event. It is stored, so names must last.
inline std::string handler_of(std::size_t subscription, const AggregateRef& target) {
  return std::string(subscriptions()[subscription].name) + ':' + target.id;
}

// A command that an event calls for.
struct Reaction {
  // An index into subscriptions().
  std::size_t subscription;
  Command command;

  std::string handler() const { return handler_of(subscription, target_of(command)); }
};

std::vector<Reaction> reactions_to(const Event& event);

}  // namespace ordercast
