#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "domain/limits.hpp"
#include "domain/values/invalid_value.hpp"

namespace ordercast {

// A whole number from 0 to Most. Arithmetic that would leave the range throws InvalidValue.
template <class Tag, std::int64_t Most>
class Amount {
 public:
  static constexpr std::int64_t most = Most;

  Amount() = default;
  explicit Amount(std::int64_t count) : count_(count) {
    if (count < 0 || count > Most) refuse();
  }

  std::int64_t count() const { return count_; }
  bool is_zero() const { return count_ == 0; }
  auto operator<=>(const Amount&) const = default;

  Amount operator+(Amount other) const { return Amount(count_ + other.count_); }
  Amount operator-(Amount other) const { return Amount(count_ - other.count_); }
  Amount& operator+=(Amount other) { return *this = *this + other; }
  Amount& operator-=(Amount other) { return *this = *this - other; }

  Amount times(std::int64_t factor) const {
    std::int64_t product = 0;
    if (__builtin_mul_overflow(count_, factor, &product)) refuse();
    return Amount(product);
  }

  // How far this exceeds `other`; zero if it does not.
  Amount beyond(Amount other) const { return *this > other ? *this - other : Amount(); }

 private:
  [[noreturn]] static void refuse() {
    throw InvalidValue("must be from 0 to " + std::to_string(Most));
  }

  std::int64_t count_ = 0;
};

// Minor units (cents, yen, fils) of the one currency that an order and its payments share.
using Money = Amount<struct MoneyTag, limits::money_minor_units>;
using Quantity = Amount<struct QuantityTag, limits::quantity_units>;

}  // namespace ordercast
