#pragma once

#include "domain/tables/consistency.hpp"
#include "domain/tables/row_builder.hpp"
#include "web/http/fields.hpp"

// Members that several of the tables' requests have.
namespace ordercast::tables {

template <class Enum>
std::optional<Enum> choice_in(const Fields& fields, std::string_view name) {
  return fields.read(name, [](const Json& value) { return named<Enum>(string_in(value)); });
}

inline Consistency consistency_in(const Fields& fields) {
  return choice_in<Consistency>(fields, "consistency").value_or(Consistency::local_quorum);
}

// Throws InvalidValue.
const Json::object_t& members_of(const Json& object);

// An object of columns, or of qualifiers such as "metric.rpm". Throws InvalidInput.
ColumnValues column_values_in(const Schema& schema, const Json& object);

// Reads each element of an array that may be absent. `read` also gets the element's pointer.
template <class Read>
auto list_in(const Fields& fields, std::string_view name, std::size_t most, const Read& read) {
  std::vector<decltype(read(Json(), std::string()))> items;
  if (const Json* array = fields.array(name, 0, most)) {
    items.reserve(array->size());
    for (const Json& item : *array) {
      items.push_back(read(item, fields.pointer_to(name) + '/' + std::to_string(items.size())));
    }
  }
  return items;
}

std::vector<std::string> names_in(const Fields& fields, std::string_view name, std::size_t most);

}  // namespace ordercast::tables
