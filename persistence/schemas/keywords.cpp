#include "persistence/schemas/keywords.hpp"

#include <algorithm>

namespace ordercast::schemas {
namespace {

Draft first_draft_with(std::string_view keyword) {
  static const std::map<std::string_view, Draft> later{
      {"const", Draft::v6},
      {"contains", Draft::v6},
      {"propertyNames", Draft::v6},
      {"if", Draft::v7},
      {"dependentRequired", Draft::v2019},
      {"dependentSchemas", Draft::v2019},
      {"minContains", Draft::v2019},
      {"maxContains", Draft::v2019},
      {"unevaluatedItems", Draft::v2019},
      {"unevaluatedProperties", Draft::v2019},
      {"$recursiveRef", Draft::v2019},
      {"$dynamicRef", Draft::v2020},
      {"prefixItems", Draft::v2020},
  };
  return later.contains(keyword) ? later.at(keyword) : Draft::v4;
}

}  // namespace

const Json* Keywords::find(std::string_view keyword) const {
  const auto found = schema_.find(keyword);
  if (found == schema_.end()) return nullptr;
  return draft_ == Draft::unnamed || draft_ >= first_draft_with(keyword) ? &*found : nullptr;
}

bool Keywords::has_any(std::initializer_list<std::string_view> keywords) const {
  return std::ranges::any_of(keywords, [&](auto keyword) { return find(keyword) != nullptr; });
}

const Json* Keywords::find_if(std::string_view keyword, bool (*is_right)(const Json&),
                              const char* demand) const {
  const Json* value = find(keyword);
  if (value && !is_right(*value)) documents_.refuse(*value, demand);
  return value;
}

const Json* Keywords::number(std::string_view keyword) const {
  return find_if(keyword, [](const Json& value) { return value.is_number(); }, "must be a number");
}

const Json* Keywords::count(std::string_view keyword) const {
  const auto is_count = [](const Json& value) {
    return value.is_number() && is_whole(value) && number_in(value) >= 0;
  };
  return find_if(keyword, is_count, "must be a whole number, from 0 up");
}

const Json* Keywords::text(std::string_view keyword) const {
  return find_if(keyword, [](const Json& value) { return value.is_string(); }, "must be a string");
}

const Json* Keywords::array(std::string_view keyword) const {
  return find_if(keyword, [](const Json& value) { return value.is_array(); }, "must be an array");
}

bool Keywords::flag(std::string_view keyword) const {
  const Json* flag = find_if(
      keyword, [](const Json& value) { return value.is_boolean(); }, "must be true or false");
  return flag && flag->get<bool>();
}

const Json::object_t& Keywords::members(std::string_view keyword) const {
  static const Json::object_t none;
  const Json* object =
      find_if(keyword, [](const Json& value) { return value.is_object(); }, "must be an object");
  return object ? object->get_ref<const Json::object_t&>() : none;
}

std::set<std::string> Keywords::names_in(const Json& list) const {
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string)) {
    documents_.refuse(list, "must be an array of names");
  }
  std::set<std::string> names;
  for (const Json& name : list) names.insert(name.get<std::string>());
  return names;
}

}  // namespace ordercast::schemas
