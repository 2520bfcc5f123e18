#pragma once

#include <vector>

#include "domain/values/amounts.hpp"
#include "domain/values/text.hpp"

namespace ordercast {

// A line as the storefront priced it. `discount` and `tax` are for the whole line.
struct PricedLine {
  // Counts from 1 within the order.
  int id;
  Sku sku;
  Quantity quantity;
  Money unit_price;
  Money discount;
  Money tax;

  // Throws InvalidValue if the discount exceeds the price or the sum is out of range.
  Money total() const { return unit_price.times(quantity.count()) - discount + tax; }
};

inline Money total_of(const std::vector<PricedLine>& lines, Money shipping_amount) {
  Money total = shipping_amount;
  for (const PricedLine& line : lines) total += line.total();
  return total;
}

// What `part` of `whole` equal parts come to, rounded up to the minor unit. Differences between
// successive shares add up to exactly `amount`.
Money share_of(Money amount, std::int64_t part, std::int64_t whole);

// Each line's total with its share of the shipping, which goes by value, or by units where
// everything is free.
std::vector<Money> line_worths(const std::vector<PricedLine>& lines, Money shipping_amount);

}  // namespace ordercast
