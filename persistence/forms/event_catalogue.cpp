#include "persistence/forms/event_catalogue.hpp"

namespace ordercast {

EventType type_of(const Event& event) {
  return visit_leaf([]<class Fact>(const Fact&) { return event_type<Fact>; }, event);
}

const std::vector<EventType>& event_types() {
  static const std::vector<EventType> all = [] {
    std::vector<EventType> types;
    for_each_event_type(
        [&]<class Fact>(std::type_identity<Fact>) { types.push_back(event_type<Fact>); });
    return types;
  }();
  return all;
}

}  // namespace ordercast
