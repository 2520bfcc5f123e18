#pragma once

#include <string>
#include <vector>

#include "persistence/forms/descriptions.hpp"

// The types of all aggregates' events together.
namespace ordercast {

// Calls `function` with the std::type_identity of every domain event.
template <class Function>
void for_each_event_type(Function function) {
  namespace mp = boost::mp11;
  mp::mp_for_each<mp::mp_transform<std::type_identity, AllFacts>>(function);
}

EventType type_of(const Event& event);
// In the order of AllFacts.
const std::vector<EventType>& event_types();

// The published types that any of the patterns matches. A pattern is a type, a prefix such as
// `order.*`, or `*`.
std::vector<std::string> published_types_matching(const std::vector<std::string>& patterns);

}  // namespace ordercast
