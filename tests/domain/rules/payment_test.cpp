#include "tests/domain/rules/given_when_then.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;
using Charge = Story<Payment>;

const ProviderAnswer approval{.approved = true};
const ProviderAnswer denial{.approved = false, .decline_reason = Note("no funds")};

StartPayment start_with(Provider provider, std::optional<ProviderAnswer> reported = std::nullopt) {
  return {a_payment, an_order, provider, std::nullopt, usd, Money(900), std::move(reported)};
}
RecordProviderAnswer answer_to(int call, const ProviderAnswer& answer) {
  return {a_payment, call, answer};
}
RefundPayment refund_of(int amount) {
  return {a_payment, Money(amount)};
}

TEST(Payment, RecordsItsIntentBeforeAnyMoneyMoves) {
  Charge charge;
  charge.when(start_with(Provider::sandbox))
      .then({PaymentInitiated{a_payment, an_order, Provider::sandbox, {}, usd, Money(900)}});
  EXPECT_EQ(charge.state().captured, Money(0));
  EXPECT_EQ(charge.state().open_call()->amount, Money(900));
  charge.when(start_with(Provider::sandbox)).then_refused(Refusal::superseded);
}

TEST(Payment, IsCapturedOnceHoweverOftenTheProviderAnswers) {
  Charge{start_with(Provider::sandbox)}
      .when(answer_to(1, approval))
      .then({PaymentCaptured{a_payment, an_order, Provider::sandbox, usd, Money(900)}})
      .when(answer_to(1, approval))
      .then_refused(Refusal::superseded)
      .when(answer_to(1, denial))
      .then_refused(Refusal::superseded);
}

TEST(Payment, ThatWasDeclinedHasNothingToRefund) {
  Charge{start_with(Provider::sandbox)}
      .when(answer_to(1, denial))
      .then({PaymentDeclined{a_payment, an_order, Provider::sandbox, usd, Money(900),
                             Note("no funds")}})
      .when(refund_of(1))
      .then_refused(Refusal::refund_exceeds_capture);
}

TEST(Payment, ThatIsManualCallsNobody) {
  Charge charge{start_with(Provider::manual, approval)};
  EXPECT_EQ(charge.state().status, PaymentStatus::captured);
  charge.when(refund_of(900))
      .then({RefundInitiated{a_payment, an_order, Money(900)},
             PaymentRefunded{a_payment, an_order, Provider::manual, usd, Money(900), Money(900)}});
  EXPECT_FALSE(charge.state().open_call());
  EXPECT_FALSE(charge.state().deadline());
}

TEST(Payment, RepeatsAnUnansweredCallUnderOneKeyWithGrowingWaits) {
  Charge charge{start_with(Provider::sandbox)};
  const std::string key = charge.state().open_call()->idempotency_key();
  for (const auto wait : {1s, 2s, 4s, 8s, 16s, 32s, 64s, 128s, 256s, 300s, 300s}) {
    charge.after(wait - 1us).when(RepeatProviderCall{a_payment}).then_refused(Refusal::superseded);
    charge.after(1us)
        .when(RepeatProviderCall{a_payment})
        .then({ProviderCallRepeated{a_payment, an_order}});
    EXPECT_EQ(charge.state().open_call()->idempotency_key(), key);
  }
  charge.given(answer_to(1, approval)).given(refund_of(900));
  EXPECT_NE(charge.state().open_call()->idempotency_key(), key);
}

TEST(Payment, CountsOpenRefundsAgainstItsCapture) {
  Charge{start_with(Provider::sandbox), answer_to(1, approval), refund_of(600)}
      .when(refund_of(301))
      .then_refused(Refusal::refund_exceeds_capture)
      .given(refund_of(300))
      .when(answer_to(1, approval))
      .then_refused(Refusal::superseded)
      .when(answer_to(2, approval))
      .then({PaymentRefunded{a_payment, an_order, Provider::sandbox, usd, Money(600), Money(600)}});
}

TEST(Payment, KeepsARefundOpenThatTheProviderDeclined) {
  Charge charge{start_with(Provider::sandbox), answer_to(1, approval), refund_of(900)};
  charge.when(answer_to(2, denial)).then({});
  EXPECT_EQ(charge.state().open_call()->operation, ProviderOperation::refund);
}

}  // namespace
}  // namespace ordercast::test
