#pragma once

#include <string_view>

#include "domain/values/text.hpp"

namespace ordercast {

// One of ISO 4217, in capitals.
void require_currency_code(std::string_view code);

using Currency = Text<struct CurrencyTag, require_currency_code>;

}  // namespace ordercast
