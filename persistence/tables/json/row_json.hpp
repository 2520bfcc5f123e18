#pragma once

#include "domain/tables/query.hpp"
#include "persistence/forms/flat_json.hpp"
#include "persistence/forms/json_writer.hpp"

// Values and rows in the JSON that requests, replies and facts share. What does not fit its
// column is refused with InvalidInput.
namespace ordercast::tables {

Value value_from_json(ValueType type, const JsonNode& json);
Value value_from_json(ValueType type, const nlohmann::json& json);
nlohmann::json value_to_json(ValueType type, const Value& value);

// A family takes an object of qualifiers.
void set_from_json(RowBuilder& row, const Schema& schema, std::size_t column, const JsonNode& json);

// The first few columns of the key, or all of it.
nlohmann::json key_to_json(const Schema& schema, const std::vector<Value>& key);
// The key and the newest value of each cell, as members. Unset columns are left out.
void write_row(JsonWriter& json, const Schema& schema, const FoundRow& row);
nlohmann::json row_to_json(const Schema& schema, const FoundRow& row);
// Where the JSON of a row has a column or qualifier, made if it is missing.
nlohmann::json& place_in(nlohmann::json& row, const Column& column, const std::string& qualifier);

}  // namespace ordercast::tables
