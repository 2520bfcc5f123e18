#include "tests/domain/rules/purchase.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;

ReportPayment report(Money amount) {
  return {an_order, a_payment, usd, amount, {.approved = true}};
}

TEST(Order, IsPlacedOnceWithItsTotalAndItsDeadline) {
  Purchase()
      .when(place)
      .then({OrderPlaced{an_order, customer, usd, place.lines, Money(450), total, morning + 15min}})
      .when(place)
      .then_refused(Refusal::superseded);
  Purchase().when(CancelOrder{an_order}).then_refused(Refusal::not_found);
}

TEST(Order, IsConfirmedWhenEveryUnitIsHeld) {
  Purchase{place}
      .when(RecordHolds{an_order, {mugs}})
      .then({OrderHoldAdded{an_order, mugs}})
      .when(pay)
      .then_refused(Refusal::order_not_confirmed)
      .when(RecordHolds{an_order, {teas}})
      .then({OrderConfirmed{an_order, customer, usd, total, {mugs, teas}}});
}

TEST(Order, IsConfirmedInOneEventWhenItsHoldsComeTogether) {
  OrderCommand holds = RecordHolds{an_order, {mugs}};
  EXPECT_FALSE(Order::combine(holds, no_tea));
  EXPECT_TRUE(Order::combine(holds, RecordHolds{an_order, {teas}}));
  Purchase{place}.when(holds).then({OrderConfirmed{an_order, customer, usd, total, {mugs, teas}}});
  Purchase{place, no_tea}.when(holds).then({LateHoldReturned{an_order, {mugs, teas}}});
}

TEST(Order, GivesBackItsOtherHoldsWhenOneSkuRefuses) {
  Purchase{place, RecordHolds{an_order, {mugs}}}
      .when(no_tea)
      .then({OrderRejected{an_order, customer, Refusal::out_of_stock, tea, {mugs}}})
      .when(no_tea)
      .then_refused(Refusal::superseded);
}

TEST(Order, GivesBackAHoldThatArrivesAfterItEnded) {
  Purchase{place, no_tea}
      .when(RecordHolds{an_order, {mugs}})
      .then({LateHoldReturned{an_order, {mugs}}});
}

TEST(Order, TakesOnePaymentAtATimeAndIsPaidOnce) {
  confirmed_order()
      .when(pay)
      .then({OrderPaymentRequested{an_order, a_payment, Provider::sandbox, {}, usd, total}})
      .when(pay)
      .then_refused(Refusal::payment_in_progress)
      .when(capture)
      .then({OrderPaid{an_order, customer, a_payment, usd, total}})
      .when(capture)
      .then_refused(Refusal::superseded)
      .when(pay)
      .then_refused(Refusal::order_already_paid);
}

TEST(Order, CanBePaidAgainAfterADeclineAndIgnoresTheOldAttempt) {
  confirmed_order()
      .given(pay)
      .when(RecordDecline{an_order, a_payment})
      .then({OrderPaymentFailed{an_order, a_payment}})
      .given(PayOrder{an_order, PaymentId(Uuid{3}), Provider::sandbox})
      .when(RecordDecline{an_order, a_payment})
      .then_refused(Refusal::superseded);
}

TEST(Order, ShipsOnlyWhenPaidAndOnlyOnce) {
  confirmed_order().when(ShipOrder{an_order}).then_refused(Refusal::order_not_paid);
  paid_order()
      .when(ShipOrder{an_order, Label("DHL"), Label("T1")})
      .then({OrderShipped{an_order, customer, Label("DHL"), Label("T1"), all_lines, {mugs, teas}}})
      .when(ShipOrder{an_order})
      .then_refused(Refusal::order_already_shipped)
      .when(CancelOrder{an_order})
      .then_refused(Refusal::order_already_shipped);
}

TEST(Order, IsDeliveredOnlyAfterItShipped) {
  paid_order()
      .when(DeliverOrder{an_order})
      .then_refused(Refusal::order_not_shipped)
      .given(ShipOrder{an_order})
      .when(DeliverOrder{an_order})
      .then({OrderDelivered{an_order, customer}})
      .when(DeliverOrder{an_order})
      .then_refused(Refusal::superseded);
}

TEST(Order, GivesBackStockWhenCancelledAndMoneyIfItWasPaid) {
  confirmed_order()
      .when(CancelOrder{an_order})
      .then({OrderCancelled{an_order, customer, {}, all_lines, {mugs, teas}}})
      .when(CancelOrder{an_order})
      .then_refused(Refusal::order_closed);
  paid_order()
      .when(CancelOrder{an_order})
      .then({OrderCancelled{
          an_order, customer, {}, all_lines, {mugs, teas}, Repayment{a_payment, total}}})
      .when(RecordRefund{an_order, a_payment, total})
      .then({OrderRefunded{an_order, customer, usd, total, total}})
      .when(RecordRefund{an_order, a_payment, total})
      .then_refused(Refusal::superseded);
}

TEST(Order, ExpiresAtItsDeadlineUnlessItIsPaid) {
  confirmed_order()
      .after(15min - 1us)
      .when(ExpireOrder{an_order})
      .then_refused(Refusal::superseded)
      .after(1us)
      .when(pay)
      .then_refused(Refusal::order_closed)
      .when(ExpireOrder{an_order})
      .then({OrderExpired{an_order, customer, {mugs, teas}}});
  paid_order().after(24h).when(ExpireOrder{an_order}).then_refused(Refusal::superseded);
}

TEST(Order, StaysExpiredAndSendsBackMoneyThatArrivesLate) {
  Purchase order = confirmed_order().given(pay).after(15min);
  order.when(ExpireOrder{an_order})
      .then({OrderExpiryDeferred{an_order, a_payment, morning + 15min + 3s}})
      .after(3s)
      .when(ExpireOrder{an_order})
      .then({OrderExpired{an_order, customer, {mugs, teas}, a_payment}});
  order.when(capture).then({LatePaymentReturned{an_order, {a_payment, total}}});
  EXPECT_EQ(order.state().status, OrderStatus::expired);
  order.when(capture).then_refused(Refusal::superseded);
}

TEST(Order, TakesNoteOfAReportedPaymentOfItsTotalEvenAfterItEnded) {
  confirmed_order()
      .given(CancelOrder{an_order})
      .when(report(Money(1)))
      .then_refused(Refusal::amount_mismatch)
      .when(report(total))
      .then({OrderPaymentRequested{an_order,
                                   a_payment,
                                   Provider::manual,
                                   {},
                                   usd,
                                   total,
                                   ProviderAnswer{.approved = true}}});
  paid_order().when(report(total)).then_refused(Refusal::order_already_paid);
}

}  // namespace
}  // namespace ordercast::test
