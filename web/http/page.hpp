#pragma once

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

// The same where it is users' text, which travels in hex so that it is safe in a URL.
template <class Value>
std::optional<Value> hex_cursor_in(const Fields& query) {
  return query.read("cursor", [](const Json& value) {
    const auto text = from_hex(string_in(value));
    if (!text) throw InvalidValue("must be a next_cursor of this list");
    return Value(*text);
  });
}

inline HttpResponse list_response(Json::array_t data, Json next_cursor = nullptr) {
  Json list;
  list["data"] = std::move(data);
  list["next_cursor"] = std::move(next_cursor);
  return {200, list.dump()};
}

// `items` were fetched with a limit of `limit` + 1; the extra one shows that there is a next page.
template <class Item, class View, class Cursor>
HttpResponse page_response(const std::vector<Item>& items, std::size_t limit, View view_of,
                           Cursor cursor_of) {
  Json::array_t data;
  for (std::size_t i = 0; i < std::min(limit, items.size()); ++i) data.push_back(view_of(items[i]));
  return list_response(std::move(data),
                       items.size() > limit ? Json(cursor_of(items[limit - 1])) : Json());
}

}  // namespace ordercast
