#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

// JSON values as JSON Schema sees them.
namespace ordercast::schemas {

using Json = nlohmann::json;

// Wide enough to hold every 64-bit integer exactly.
using Number = long double;

Number number_in(const Json& value);
Json number_as_json(Number number);
bool is_whole(const Json& number);
// In decimal, so that 0.3 is a multiple of 0.1.
bool is_multiple(const Json& number, const Json& unit);

// Code points, items or members; for a number, itself.
Number measure_of(const Json& value);

// The same text for equal values: 1.0 is 1, and members are sorted.
std::string canonical(const Json& value);

// For a message: cut short if it is long.
std::string excerpt(const Json& value);

// A slash and the name, escaped as a JSON pointer needs it.
std::string step_to(std::string_view name);

}  // namespace ordercast::schemas
