#include "persistence/tables/json/row_json.hpp"

#include <charconv>
#include <ranges>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/forms/json_tree.hpp"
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

JsonWriter& write_value(JsonWriter& json, ValueType type, const Value& value) {
  return std::visit(
      [&]<class Held>(const Held& held) -> JsonWriter& {
        if constexpr (std::same_as<Held, Null>) {
          return json.value(RawJson("null"));
        } else {
          if constexpr (std::same_as<Held, std::string>) {
            // Others can write to a table in Cassandra, so the text is not taken on trust.
            if (type == ValueType::json) return json.value(RawJson(parse_json(held).dump()));
            if (type == ValueType::blob) return json.value(to_base64(held));
          }
          return json.value(held);
        }
      },
      value);
}

void write_key(JsonWriter& json, const Schema& schema, const std::vector<Value>& key) {
  for (std::size_t place = 0; place < key.size(); ++place) {
    const Column& column = schema.column(schema.key()[place].column);
    write_value(json.name(column.name), column.type, key[place]);
  }
}

auto runs_of(const auto& fields, auto Field::* shared) {
  return fields | std::views::chunk_by([shared](const Field& left, const Field& right) {
           return left.*shared == right.*shared;
         });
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
  JsonWriter json;
  return parse_json(write_value(json, type, value).text());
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
  return parse_json(json_object([&](JsonWriter& json) { write_key(json, schema, key); }));
}

void write_row(JsonWriter& json, const Schema& schema, const FoundRow& row) {
  write_key(json, schema, row.key);
  for (const auto cells : runs_of(row.fields, &Field::column)) {
    const Column& column = schema.column(cells.front().column);
    json.name(column.name);
    if (!column.is_family) {
      write_value(json, column.type, cells.front().value);
      continue;
    }
    json.object([&] {
      for (const auto versions : runs_of(cells, &Field::qualifier)) {
        write_value(json.name(versions.front().qualifier), column.type, versions.front().value);
      }
    });
  }
}

nlohmann::json row_to_json(const Schema& schema, const FoundRow& row) {
  return parse_json(json_object([&](JsonWriter& json) { write_row(json, schema, row); }));
}

nlohmann::json& place_in(nlohmann::json& row, const Column& column, const std::string& qualifier) {
  return column.is_family ? row[column.name][qualifier] : row[column.name];
}

}  // namespace ordercast::tables
