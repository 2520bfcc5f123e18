#include "persistence/tables/json/row_json.hpp"

#include <charconv>

#include <nlohmann/json.hpp>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/system/crypto.hpp"

namespace ordercast::tables {

namespace {

template <class Number>
Number number_in(ValueType type, std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) refuse_as_not(type);
  return number;
}

}  // namespace

Value value_from_json(ValueType type, const JsonNode& json) {
  using Kind = JsonNode::Kind;
  if (json.kind == Kind::null) return {};
  if (type == ValueType::json) return json.tree().dump();
  if (json.kind == Kind::boolean && type == ValueType::boolean) return json.text == "true";
  if (json.kind == Kind::number) {
    if (type == ValueType::real) return number_in<double>(type, json.text);
    if (type == ValueType::bigint) return number_in<std::int64_t>(type, json.text);
  }
  if (json.kind == Kind::string) {
    if (type == ValueType::text || type == ValueType::uuid) return std::string(json.text);
    if (type == ValueType::timestamp) return parse_time(json.text);
    if (type == ValueType::blob) {
      if (std::optional<std::string> bytes = from_base64(json.text)) return std::move(*bytes);
    }
  }
  refuse_as_not(type);
}

Value value_from_json(ValueType type, const nlohmann::json& json) {
  // A parameter of a URL can hold any bytes.
  if (json.is_string()) {
    const std::string& text = json.get_ref<const std::string&>();
    require_prose(text, text.size());
  }
  return value_from_json(type, FlatJson().read(json.dump()));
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
                   const JsonNode& json) {
  const Column& declared = schema.column(column);
  if (!declared.is_family || json.kind == JsonNode::Kind::null) {
    row.set(column, within(declared.name, [&] { return value_from_json(declared.type, json); }));
    return;
  }
  if (json.kind != JsonNode::Kind::object) {
    throw InvalidInput(pointer_step(declared.name), "must be an object, as the column is a map");
  }
  for (const JsonNode& cell : json) {
    Value value = within(declared.name, [&] {
      return within(cell.name, [&] { return value_from_json(declared.type, cell); });
    });
    row.set(column, std::string(cell.name), std::move(value));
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
