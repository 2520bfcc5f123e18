#include "persistence/tables/json/row_json.hpp"

#include <nlohmann/json.hpp>

#include "domain/tables/invalid_input.hpp"
#include "persistence/system/crypto.hpp"

namespace ordercast::tables {

Value value_from_json(ValueType type, const nlohmann::json& json) {
  if (json.is_null()) return {};
  if (type == ValueType::json) return json.dump();
  if (type == ValueType::boolean && json.is_boolean()) return json.get<bool>();
  if (type == ValueType::real && json.is_number()) return json.get<double>();
  if (type == ValueType::bigint && json.is_number_integer()) {
    const auto number = json.get<std::int64_t>();
    if (number >= 0 || !json.is_number_unsigned()) return number;
  }
  if (const auto* text = json.get_ptr<const std::string*>()) {
    if (type == ValueType::text || type == ValueType::uuid) return *text;
    if (type == ValueType::timestamp) return parse_time(*text);
    if (type == ValueType::blob) {
      if (std::optional<std::string> bytes = from_base64(*text)) return std::move(*bytes);
    }
  }
  refuse_as_not(type);
}

nlohmann::json value_to_json(ValueType type, const Value& value) {
  return std::visit(
      [&]<class Held>(const Held& held) -> nlohmann::json {
        if constexpr (std::same_as<Held, Null>) {
          return nullptr;
        } else if constexpr (std::same_as<Held, Time>) {
          return format_time(held);
        } else if constexpr (std::same_as<Held, std::string>) {
          if (type == ValueType::json) return nlohmann::json::parse(held);
          return type == ValueType::blob ? to_base64(held) : held;
        } else {
          return held;
        }
      },
      value);
}

void set_from_json(RowBuilder& row, const Schema& schema, std::size_t column,
                   const nlohmann::json& json) {
  const Column& declared = schema.column(column);
  if (!declared.is_family || json.is_null()) {
    row.set(column, within(declared.name, [&] { return value_from_json(declared.type, json); }));
    return;
  }
  if (!json.is_object()) {
    throw InvalidInput(pointer_step(declared.name), "must be an object, as the column is a map");
  }
  for (const auto& entry : json.get_ref<const nlohmann::json::object_t&>()) {
    row.set(column, entry.first, within(declared.name, [&] {
              return within(entry.first,
                            [&] { return value_from_json(declared.type, entry.second); });
            }));
  }
}

nlohmann::json key_to_json(const Schema& schema, const std::vector<Value>& key) {
  nlohmann::json json = nlohmann::json::object();
  for (std::size_t place = 0; place < key.size(); ++place) {
    const Column& column = schema.column(schema.key()[place].column);
    json[column.name] = value_to_json(column.type, key[place]);
  }
  return json;
}

nlohmann::json row_to_json(const Schema& schema, const FoundRow& row) {
  nlohmann::json json = key_to_json(schema, row.key);
  for (const Field& field : row.fields) {
    const Column& column = schema.column(field.column);
    nlohmann::json& place = place_in(json, column, field.qualifier);
    if (place.is_null()) place = value_to_json(column.type, field.value);
  }
  return json;
}

nlohmann::json& place_in(nlohmann::json& row, const Column& column, const std::string& qualifier) {
  return column.is_family ? row[column.name][qualifier] : row[column.name];
}

}  // namespace ordercast::tables
