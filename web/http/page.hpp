#pragma once

#include <span>
#include <vector>

#include "persistence/system/crypto.hpp"
#include "web/http/fields.hpp"

namespace ordercast {

// The query's `limit`.
inline std::size_t page_limit(const Fields& query) {
  return query.digits("limit", 1, limits::page_items).value_or(limits::default_page_items);
}

// The query's `cursor` where it is the last id seen; without one, an id before all others.
inline Uuid uuid_cursor_in(const Fields& query) {
  return query.read("cursor", [](const Json& value) { return parse_uuid(string_in(value)); })
      .value_or(Uuid());
}

// The same where it is a number.
inline std::optional<std::int64_t> number_cursor_in(const Fields& query) {
  return query.digits("cursor", 0, INT64_MAX);
}

// The same where it is users' text, which travels in hex so that it is safe in a URL.
template <class Value>
std::optional<Value> hex_cursor_in(const Fields& query) {
  return query.read("cursor", [](const Json& value) {
    const auto text = from_hex(string_in(value));
    if (!text) throw InvalidValue("must be a next_cursor of this list");
    return Value(*text);
  });
}

// `view_of` gives an item as Json or as JSON text.
template <class Items, std::invocable<const typename Items::value_type&> View>
HttpResponse list_response(const Items& items, View view_of,
                           const std::optional<std::string>& next_cursor = std::nullopt) {
  std::vector<std::string> views;
  for (const auto& item : items) {
    if constexpr (std::same_as<decltype(view_of(item)), Json>) {
      views.push_back(view_of(item).dump());
    } else {
      views.push_back(view_of(item));
    }
  }
  const std::vector<RawJson> data(views.begin(), views.end());
  return {200, json_object([&](JsonWriter& json) {
            json.field("data", data).field("next_cursor", next_cursor);
          })};
}

inline HttpResponse list_response(const Json::array_t& data, const Json& next_cursor = nullptr) {
  return list_response(
      data, [](const Json& item) { return item.dump(); },
      next_cursor.is_null() ? std::nullopt : std::optional(next_cursor.get<std::string>()));
}

// `items` were fetched with a limit of `limit` + 1; the extra one shows that there is a next page.
template <class Item, class View, class Cursor>
HttpResponse page_response(const std::vector<Item>& items, std::size_t limit, View view_of,
                           Cursor cursor_of) {
  if (items.size() <= limit) return list_response(items, view_of);
  return list_response(std::span(items).first(limit), view_of, cursor_of(items[limit - 1]));
}

}  // namespace ordercast
