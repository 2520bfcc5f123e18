#include "persistence/forms/event_catalogue.hpp"

#include <algorithm>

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

std::vector<std::string> published_types_matching(const std::vector<std::string>& patterns) {
  std::vector<std::string> names;
  for (const EventType& type : event_types()) {
    const auto matches = [&](std::string_view pattern) {
      if (pattern != "*" && !pattern.ends_with(".*")) return type.name == pattern;
      return type.name.starts_with(pattern.substr(0, pattern.size() - 1));
    };
    if (type.audience == Audience::published && std::ranges::any_of(patterns, matches)) {
      names.emplace_back(type.name);
    }
  }
  return names;
}

}  // namespace ordercast
