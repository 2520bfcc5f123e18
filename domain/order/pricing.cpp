#include "domain/order/pricing.hpp"

namespace ordercast {

Money share_of(Money amount, std::int64_t part, std::int64_t whole) {
  using Wide = __int128_t;
  const Wide share = (Wide(amount.count()) * part + whole - 1) / whole;
  // Whatever is too large stays so, for Money to refuse.
  return Money(std::int64_t(std::min(share, Wide(Money::most) + 1)));
}

std::vector<Money> line_worths(const std::vector<PricedLine>& lines, Money shipping_amount) {
  const bool is_free = total_of(lines, Money()).is_zero();
  const auto weight_of = [&](const PricedLine& line) {
    return is_free ? line.quantity.count() : line.total().count();
  };
  std::int64_t whole = 0;
  for (const PricedLine& line : lines) whole += weight_of(line);

  std::vector<Money> worths;
  std::int64_t weighed = 0;
  for (const PricedLine& line : lines) {
    const Money before = share_of(shipping_amount, weighed, whole);
    weighed += weight_of(line);
    worths.push_back(line.total() + (share_of(shipping_amount, weighed, whole) - before));
  }
  return worths;
}

}  // namespace ordercast
