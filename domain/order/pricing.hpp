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

}  // namespace ordercast
