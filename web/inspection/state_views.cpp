#include "web/inspection/state_views.hpp"

#include <map>

#include "persistence/forms/json_tree.hpp"
#include "persistence/forms/stored_forms.hpp"

namespace ordercast {

Json state_view(const Snapshot& snapshot) {
  return snapshot.state ? parse_json(encode_state(*snapshot.state)) : Json();
}

Json changes_view(const Json& before, const Json& after) {
  const auto at = [](const Json& document, const Json::json_pointer& pointer) {
    return document.contains(pointer) ? document[pointer] : Json();
  };
  const Json old = before.is_null() ? Json::object() : before;
  std::map<std::string, std::size_t> appended;
  Json changes = Json::array();
  for (const Json& operation : Json::diff(old, after)) {
    Json::json_pointer pointer(operation["path"].get<std::string>());
    // A patch names the end of an array, and not the place that an item gets there.
    if (const auto parent = pointer.parent_pointer();
        pointer.back() == "-" && old[parent].is_array()) {
      pointer = parent / (old[parent].size() + appended[parent.to_string()]++);
    }
    changes.push_back({{"pointer", pointer.to_string()},
                       {"before", at(old, pointer)},
                       {"after", at(after, pointer)}});
  }
  return changes;
}

Json payload_view(const StoredEvent& event) {
  Json data = try_parse_json(event.payload);
  return data.is_discarded() ? Json(event.payload) : data;
}

}  // namespace ordercast
