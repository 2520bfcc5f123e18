#pragma once

#include <string>
#include <string_view>

#include "domain/values/amounts.hpp"
#include "domain/values/text.hpp"

// Values as people type them and spreadsheets format them.
namespace ordercast {

// Without spaces at its ends, no-break ones included.
std::string_view trimmed(std::string_view cell);
// Only the letters and digits, in lower case, so that `On hand` and `on_hand` are one name.
std::string bare_name(std::string_view cell);
// Short and valid enough for a message.
std::string shown(std::string_view cell);

// Throw InvalidValue.
Sku sku_in_cell(std::string_view cell);
Quantity quantity_in_cell(std::string_view cell);

}  // namespace ordercast
