#include "domain/values/currency.hpp"

#include <algorithm>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

void require_currency_code(std::string_view code) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  if (code.size() != 3 || !std::ranges::all_of(code, is_capital)) {
    throw InvalidValue("must be an ISO 4217 code in capitals, such as USD");
  }
}

}  // namespace ordercast
