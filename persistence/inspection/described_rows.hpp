#pragma once

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>

#include "domain/tables/row_builder.hpp"

// A described struct as a row of a wide table.
namespace ordercast::tables {

template <class Row>
void for_each_field(const Row& row, const auto& visit) {
  boost::mp11::mp_for_each<boost::describe::describe_members<Row, boost::describe::mod_public>>(
      [&](auto member) { visit(member.name, row.*member.pointer); });
}

template <class Field>
ValueType column_type_of(const Field&) {
  if constexpr (std::same_as<Field, std::string>) {
    return ValueType::text;
  } else if constexpr (std::same_as<Field, std::int64_t>) {
    return ValueType::bigint;
  } else if constexpr (std::same_as<Field, double>) {
    return ValueType::real;
  } else if constexpr (std::same_as<Field, Time>) {
    return ValueType::timestamp;
  } else {
    return column_type_of(typename Field::value_type());
  }
}

template <class Row>
std::vector<Column> columns_of() {
  std::vector<Column> columns;
  for_each_field(Row(), [&](const char* name, const auto& field) {
    columns.push_back({name, column_type_of(field)});
  });
  return columns;
}

// An absent optional deletes its cell.
template <class Row>
ColumnValues values_of(const Row& row) {
  ColumnValues values;
  for_each_field(row, [&](const char* name, const auto& field) {
    if constexpr (requires { field.has_value(); }) {
      values.emplace_back(name, field ? Value(*field) : Value());
    } else {
      values.emplace_back(name, field);
    }
  });
  return values;
}

}  // namespace ordercast::tables
