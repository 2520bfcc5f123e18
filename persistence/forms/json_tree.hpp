#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

// The parser is a template, and is compiled here once instead of in every unit that calls it.
namespace ordercast {

using Json = nlohmann::json;

// Throws Json::exception if the text is not JSON.
Json parse_json(std::string_view text);
// The result `is_discarded()` if the text is not JSON.
Json try_parse_json(std::string_view text);

}  // namespace ordercast
