#include "tests/domain/rules/given_when_then.hpp"

namespace ordercast::test {
namespace {

using namespace std::chrono_literals;
using Charge = Story<Payment>;

const ProviderAnswer approval{.approved = true};
const ProviderAnswer denial{.approved = false, .decline_reason = Note("no funds")};

const ProviderCallAnswered answered{a_payment, an_order};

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
      .then({PaymentInitiated{a_payment, an_order, Provider::sandbox, {}, usd, Money(900)},
             ProviderCallQueued{a_payment, an_order, ProviderOperation::charge, Money(900)}});
  EXPECT_EQ(charge.state().captured, Money(0));
  EXPECT_EQ(charge.state().open_call()->amount, Money(900));
  charge.when(start_with(Provider::sandbox)).then_refused(Refusal::superseded);
}

TEST(Payment, IsCapturedOnceHoweverOftenTheProviderAnswers) {
  Charge{start_with(Provider::sandbox)}
      .when(answer_to(1, approval))
      .then({answered, PaymentCaptured{a_payment, an_order, Provider::sandbox, usd, Money(900)}})
      .when(answer_to(1, approval))
      .then_refused(Refusal::superseded)
      .when(answer_to(1, denial))
      .then_refused(Refusal::superseded);
}

TEST(Payment, ThatWasDeclinedHasNothingToRefund) {
  Charge{start_with(Provider::sandbox)}
      .when(answer_to(1, denial))
      .then({answered, PaymentDeclined{a_payment, an_order, Provider::sandbox, usd, Money(900),
                                       Note("no funds")}})
      .when(refund_of(1))
      .then_refused(Refusal::refund_exceeds_capture);
}

TEST(Payment, ThatIsManualCallsNobody) {
  Charge charge{start_with(Provider::manual, approval)};
  EXPECT_EQ(charge.state().status, PaymentStatus::captured);
  charge.when(refund_of(900))
      .then({PaymentRefunded{a_payment, an_order, Provider::manual, usd, Money(900), Money(900)}});
  EXPECT_FALSE(charge.state().open_call());
  EXPECT_FALSE(charge.state().deadline());
}

TEST(Payment, RepeatsAnUnansweredCallUnderOneKeyWithGrowingWaits) {
  Charge charge{start_with(Provider::sandbox)};
  const std::string key = charge.state().open_call()->idempotency_key();
  for (const auto wait : {1s, 2s, 4s, 8s, 16s, 32s, 64s, 128s, 256s, 300s, 300s}) {
    charge.after(wait - 1us).when(WakePayment{a_payment}).then_refused(Refusal::superseded);
    charge.after(1us)
        .when(WakePayment{a_payment})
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
      .then({answered,
             PaymentRefunded{a_payment, an_order, Provider::sandbox, usd, Money(600), Money(600)}});
}

TEST(Payment, FlagsARefundThatTheProviderDeclinedUntilItIsDismissed) {
  Charge charge{start_with(Provider::sandbox), answer_to(1, approval), refund_of(900)};
  charge.when(answer_to(2, denial))
      .then({answered, RefundFailed{a_payment,
                                    an_order,
                                    Provider::sandbox,
                                    usd,
                                    Money(900),
                                    Money(0),
                                    false,
                                    {},
                                    Note("no funds")}});
  EXPECT_EQ(charge.state().concern(), Concern::refund_failed);
  EXPECT_EQ(charge.state().refundable(), Money(900));
  EXPECT_FALSE(charge.given(DismissMishap{a_payment}).state().concern());
}

TEST(Payment, RepaysNoMoreThanOtherRefundsHaveLeft) {
  Charge{start_with(Provider::manual), refund_of(800)}
      .when(RepayCustomer{a_payment, Money(300)})
      .then({PaymentRefunded{a_payment, an_order, Provider::manual, usd, Money(100), Money(900)}});
}

TEST(Payment, IsUnknownAndNotFailedWhileItsProviderIsSilent) {
  Charge charge{start_with(Provider::sandbox)};
  charge.after(100h).given(WakePayment{a_payment});
  EXPECT_EQ(charge.state().status, PaymentStatus::pending);
  EXPECT_EQ(charge.state().concern(), Concern::payment_unknown);
  EXPECT_FALSE(charge.given(answer_to(1, approval)).state().concern());
}

Charge authorized_charge() {
  StartPayment start = start_with(Provider::sandbox);
  start.capture = CaptureMode::manual;
  return {start, answer_to(1, approval)};
}

TEST(Payment, IsFlaggedADayBeforeItsAuthorizationLapses) {
  Charge charge = authorized_charge();
  charge.after(6 * 24h - 1us).when(WakePayment{a_payment}).then_refused(Refusal::superseded);
  EXPECT_EQ(charge.after(1us).given(WakePayment{a_payment}).state().concern(),
            Concern::authorization_lapsing);
  charge.after(24h)
      .when(WakePayment{a_payment})
      .then({PaymentVoided{a_payment, an_order, Provider::sandbox, usd, Money(900),
                           VoidReason::lapsed}})
      .when(CapturePayment{a_payment, Money(900)})
      .then_refused(Refusal::payment_not_authorized);
}

TEST(Payment, IsVoidedAndFlaggedWhenItsCaptureIsRefused) {
  Charge charge = authorized_charge().given(CapturePayment{a_payment, Money(900)});
  charge.when(VoidPayment{a_payment}).then_refused(Refusal::superseded).given(answer_to(2, denial));
  EXPECT_EQ(charge.state().status, PaymentStatus::voided);
  EXPECT_EQ(charge.state().concern(), Concern::capture_failed);
}

TEST(Payment, KeepsAskingWhileTheCustomerIsAwaited) {
  const auto reporting = [](int call, ChargeState state) {
    return answer_to(call,
                     {.approved = true, .report = ProviderReport{Label("pi"), state, Money(900)}});
  };
  Charge charge{start_with(Provider::stripe), reporting(1, ChargeState::waiting),
                reporting(2, ChargeState::awaits_customer)};
  charge.after(10s)
      .when(WakePayment{a_payment})
      .then({ProviderCallQueued{a_payment, an_order, ProviderOperation::check}})
      .given(reporting(3, ChargeState::captured));
  EXPECT_EQ(charge.state().captured, Money(900));
  EXPECT_FALSE(charge.state().deadline());
}

}  // namespace
}  // namespace ordercast::test
