#include <rapidcheck/gtest.h>

#include "tests/domain/rules/purchase.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

const Hold one_mug{mug, default_location, Quantity(1)};
const Selection a_mug{{1, Quantity(1)}};
const std::vector<LineQuantity> a_mug_line{{1, mug, Quantity(1)}};
// The mugs come to 1950, and their share of the shipping to 390.
const Money mug_worth(1170);

TEST(OrderChange, ShipsInPartsAndNeverMoreThanIsLeft) {
  paid_order()
      .when(ShipOrder{an_order, {}, {}, a_mug})
      .then({OrderShipped{
          an_order, customer, {}, {}, a_mug_line, {one_mug}, OrderStatus::partially_shipped}})
      .when(ShipOrder{an_order, {}, {}, {{1, Quantity(2)}}})
      .then_refused(Refusal::quantity_exceeded)
      .when(ShipOrder{an_order, {}, {}, {{3, Quantity(1)}}})
      .then_refused(Refusal::unknown_line)
      .when(ShipOrder{an_order, {}, {}, a_mug, Location("elsewhere")})
      .then_refused(Refusal::quantity_exceeded)
      .when(DeliverOrder{an_order})
      .then_refused(Refusal::order_not_shipped);
}

TEST(OrderChange, CancellingAPaidUnitRefundsItsShareOfDiscountTaxAndShipping) {
  paid_order()
      .when(CancelOrder{an_order, {}, a_mug})
      .then({OrderCancelled{an_order,
                            customer,
                            {},
                            a_mug_line,
                            {one_mug},
                            Repayment{a_payment, mug_worth},
                            OrderStatus::confirmed,
                            total - mug_worth}});
}

TEST(OrderChange, CancellingTheRestOfAPartlyShippedOrderLeavesItShipped) {
  Purchase order =
      paid_order().given(ShipOrder{an_order, {}, {}, a_mug}).given(CancelOrder{an_order});
  EXPECT_EQ(order.state().status, OrderStatus::shipped);
  EXPECT_EQ(order.state().amount_due(), mug_worth);
}

TEST(OrderChange, AUnitCancelledWhileTheMoneyIsOnItsWayIsRefundedWhenItArrives) {
  confirmed_order()
      .given(pay)
      .given(CancelOrder{an_order, {}, a_mug})
      .when(capture)
      .then(
          {OrderPaid{an_order, customer, a_payment, usd, total, Repayment{a_payment, mug_worth}}});
}

TEST(OrderChange, AReturnRestocksAndRefundsIndependentlyAndOnlyWhatShipped) {
  paid_order()
      .when(ReturnOrder{an_order, a_mug, true, true})
      .then_refused(Refusal::order_not_shipped)
      .given(ShipOrder{an_order})
      .when(ReturnOrder{an_order, a_mug, true, false})
      .then({OrderReturned{an_order, customer, {}, a_mug_line, true, {}, {}, total}})
      .when(ReturnOrder{an_order, a_mug, false, true})
      .then({OrderReturned{an_order,
                           customer,
                           {},
                           a_mug_line,
                           false,
                           {},
                           Repayment{a_payment, mug_worth},
                           total - mug_worth}})
      .when(ReturnOrder{an_order, a_mug, true, true})
      .then_refused(Refusal::quantity_exceeded);
}

TEST(OrderChange, TheFirstShipmentCapturesWhatIsStillDue) {
  authorized_order()
      .given(CancelOrder{an_order, {}, a_mug})
      .when(ShipOrder{an_order, {}, {}, a_mug})
      .then(
          {OrderCaptureRequested{an_order, a_payment, total - mug_worth},
           OrderShipped{
               an_order, customer, {}, {}, a_mug_line, {one_mug}, OrderStatus::partially_shipped}})
      .when(VoidAuthorization{an_order, a_payment})
      .then_refused(Refusal::payment_in_progress)
      .when(ShipOrder{an_order})
      .then({OrderShipped{an_order, customer, {}, {}, {all_lines[1]}, {teas}}});
}

TEST(OrderChange, AVoidedOrderCannotShipAndExpiresAgain) {
  authorized_order()
      .when(VoidAuthorization{an_order, a_payment})
      .then({OrderPaymentVoided{an_order, a_payment, morning + 24h}})
      .when(ShipOrder{an_order})
      .then_refused(Refusal::order_not_paid)
      .after(24h)
      .when(ExpireOrder{an_order})
      .then({OrderExpired{an_order, customer, {mugs, teas}}});
}

TEST(OrderChange, ALapsedAuthorizationShipsNothing) {
  authorized_order()
      .after(7 * 24h)
      .when(ShipOrder{an_order})
      .then_refused(Refusal::authorization_lapsed);
}

TEST(OrderChange, ASecondPaymentThatComesGoodIsSentBack) {
  const PaymentId earlier(Uuid{9});
  Purchase order = paid_order();
  order.when(RecordCapture{an_order, earlier, total})
      .then({LatePaymentReturned{an_order, {earlier, total}}})
      .when(RecordRefund{an_order, earlier, total})
      .then_refused(Refusal::superseded);
  EXPECT_EQ(order.state().payment_id, a_payment);
}

TEST(OrderChange, AnAmendmentTakesAllItsStockOrNone) {
  const Rejection rejection{Refusal::out_of_stock, tea};
  Purchase order =
      confirmed_order().given(AmendOrder{an_order, {{1, Quantity(3)}, {2, Quantity(2)}}});
  order.when(no_tea)
      .then({OrderHoldRefused{an_order, rejection}})
      .when(pay)
      .then_refused(Refusal::order_not_confirmed)
      .when(RecordHolds{an_order, {one_mug}})
      .then({OrderHoldAdded{an_order, one_mug}, AmendmentRefused{an_order, rejection, {one_mug}}});
  EXPECT_EQ(order.state().total, total);
}

TEST(OrderChange, DiscountAndTaxFollowAnAmendedQuantity) {
  Purchase order = confirmed_order().given(AmendOrder{an_order, {{1, Quantity(1)}}});
  EXPECT_EQ(order.state().total, Money(1000 - 50 + 25 + 300 + 450));
  order.when(AmendOrder{an_order, {{1, Quantity(1), Money(1001)}}})
      .then_refused(Refusal::total_out_of_range);
  paid_order()
      .when(AmendOrder{an_order, {{1, Quantity(1)}}})
      .then_refused(Refusal::order_already_paid);
}

TEST(OrderChange, AHoldIsExtendedButNeverShortenedOrRevived) {
  confirmed_order()
      .when(ExtendHold{an_order, 1min})
      .then({OrderHoldExtended{an_order, customer, morning + 15min}})
      .given(ExtendHold{an_order, 1h})
      .after(59min)
      .when(ExpireOrder{an_order})
      .then_refused(Refusal::superseded)
      .after(1min)
      .when(ExtendHold{an_order, 1h})
      .then_refused(Refusal::order_closed);
}

RC_GTEST_PROP(Pricing, TheSharesOfAllUnitsAddUpToTheTotal, ()) {
  const auto up_to = [](std::int64_t most) {
    return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, most + 1));
  };
  const std::int64_t most = *rc::gen::element<std::int64_t>(0, 9, Money::most / 100);
  std::vector<PricedLine> lines;
  for (int id = 1, count = 1 + int(up_to(5)); id <= count; ++id) {
    lines.push_back(
        {id, mug, Quantity(1 + up_to(6)), Money(up_to(most)), Money(), Money(up_to(most))});
  }
  const Money shipping(up_to(1'000'000));
  const std::vector<Money> worths = line_worths(lines, shipping);
  Money sum;
  for (const PricedLine& line : lines) {
    const Money worth = worths[line.id - 1];
    const std::int64_t units = line.quantity.count();
    for (int unit = 0; unit < units; ++unit) {
      const Money share = share_of(worth, unit + 1, units) - share_of(worth, unit, units);
      RC_ASSERT(std::abs(share.count() * units - worth.count()) < units);
      sum += share;
    }
  }
  RC_ASSERT(sum.count() == total_of(lines, shipping).count());
}

}  // namespace
}  // namespace ordercast::test
