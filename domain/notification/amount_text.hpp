#pragma once

#include <string>

#include <fmt/core.h>

#include "domain/values/amounts.hpp"
#include "domain/values/currency.hpp"

namespace ordercast {

// The digits after the decimal point, by ISO 4217.
inline int decimals_of(const Currency& currency) {
  const auto is_among = [&](std::string_view codes) { return codes.contains(currency.text()); };
  if (is_among("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF")) return 0;
  if (is_among("BHD IQD JOD KWD LYD OMR TND")) return 3;
  return is_among("CLF UYW") ? 4 : 2;
}

// As in "19.99 USD" and "1500 JPY".
inline std::string amount_text(Money amount, const Currency& currency) {
  const int decimals = decimals_of(currency);
  std::string digits = fmt::format("{:0{}}", amount.count(), decimals + 1);
  if (decimals > 0) digits.insert(digits.size() - decimals, ".");
  return digits + ' ' + currency.text();
}

}  // namespace ordercast
