#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "domain/refusal.hpp"

namespace ordercast {

// An order holds each of its SKUs before it knows that it can have them all. These marks let the
// runtime make sure that nobody is turned away over a hold that is about to be given back.
enum class Standing {
  firm,
  // The request that caused this may yet undo it.
  provisional,
  // Not to be acted on while an earlier provisional decision is open: ask again afterwards.
  unless_provisional_undone,
};

// What a decider answers: the events that happened, or why none did.
template <class Event>
struct Decision {
  std::vector<Event> events;
  std::optional<Refusal> refusal;
  Standing standing = Standing::firm;

  Decision() = default;
  Decision(Refusal why) : refusal(why) {}
  template <std::convertible_to<Event> Fact>
  Decision(Fact fact) {
    events.emplace_back(std::move(fact));
  }

  Decision& then(Event next) {
    events.push_back(std::move(next));
    return *this;
  }
};

// For std::visit: one lambda for each alternative.
template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

}  // namespace ordercast
