#pragma once

#include <string_view>

#include "domain/values/text.hpp"

namespace ordercast {

// Three capital letters. Membership of ISO 4217 is not checked: the standard gains codes every
// year, and orders in a withdrawn currency must still open.
void require_currency_code(std::string_view code);

using Currency = Text<struct CurrencyTag, require_currency_code>;

}  // namespace ordercast
