#include "web/tables/table_fields.hpp"

#include "domain/tables/invalid_input.hpp"
#include "persistence/tables/json/row_json.hpp"

namespace ordercast::tables {

const Json::object_t& members_of(const Json& object) {
  if (!object.is_object()) throw InvalidValue("must be an object");
  return object.get_ref<const Json::object_t&>();
}

ColumnValues column_values_in(const Schema& schema, const Json& object) {
  ColumnValues values;
  for (const auto& member : members_of(object)) {
    within(member.first, [&] {
      const Column& column =
          schema.column(schema.column_named(split_qualifier(member.first).first));
      values.emplace_back(member.first, value_from_json(column.type, member.second));
    });
  }
  return values;
}

std::vector<std::string> names_in(const Fields& fields, std::string_view name, std::size_t most) {
  return list_in(fields, name, most, [](const Json& item, const std::string& pointer) {
    if (!item.is_string()) throw invalid_field(pointer, "must be the name of a column");
    return item.get<std::string>();
  });
}

}  // namespace ordercast::tables
