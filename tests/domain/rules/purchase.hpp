#pragma once

#include "tests/domain/rules/given_when_then.hpp"

// One order of two mugs and a tea, at each stage of its life.
namespace ordercast::test {

using Purchase = Story<Order>;

inline const CustomerId customer("c1");
inline const Sku tea("tea");
inline const Money total(2 * 1000 - 100 + 50 + 300 + 450);
inline const Hold mugs{mug, default_location, Quantity(2)};
inline const Hold teas{tea, default_location, Quantity(1)};
inline const std::vector<LineQuantity> all_lines{{1, mug, Quantity(2)}, {2, tea, Quantity(1)}};

inline const PlaceOrder place{
    an_order,
    customer,
    usd,
    {{1, mug, Quantity(2), Money(1000), Money(100), Money(50)}, {2, tea, Quantity(1), Money(300)}},
    Money(450)};
inline const PayOrder pay{an_order, a_payment, Provider::sandbox};
inline const RecordCapture capture{an_order, a_payment, total};
inline const RejectOrder no_tea{an_order, Refusal::out_of_stock, tea};

inline Purchase confirmed_order() {
  return {place, RecordHolds{an_order, {mugs}}, RecordHolds{an_order, {teas}}};
}
inline Purchase paid_order() {
  return confirmed_order().given(pay).given(capture);
}
inline Purchase authorized_order() {
  return confirmed_order().given(pay).given(
      RecordAuthorization{an_order, a_payment, total, morning + std::chrono::days(7)});
}

}  // namespace ordercast::test
