#include <algorithm>

#include "domain/payment/payment.hpp"
#include "domain/payment/reconciliation.hpp"

namespace ordercast {
namespace {

using PaymentDecision = Decision<PaymentEvent>;

// Queues the call. The storefront has already done whatever it tells of, so it is not called.
PaymentDecision carry_out(const Payment& payment, const Intent& intent, Time now,
                          const ProviderAnswer& reported = {.approved = true}) {
  if (payment.provider != Provider::manual) {
    return ProviderCallQueued{payment.id, payment.order_id, intent.operation, intent.amount};
  }
  PaymentDecision decision;
  decision.events = reconcile(payment, intent, reported, now);
  return decision;
}

PaymentDecision start(const StartPayment& start, Time now) {
  const PaymentInitiated initiated{start.payment_id,     start.order_id, start.provider,
                                   start.payment_method, start.currency, start.amount,
                                   start.capture};
  std::optional<Payment> payment;
  Payment::evolve(payment, initiated, now);
  PaymentDecision decision = initiated;
  // Stripe forgets idempotency keys after a day. A charge that has a name can be looked up for
  // ever.
  if (start.provider == Provider::stripe) {
    decision.then(ProviderCallQueued{start.payment_id, start.order_id, ProviderOperation::open,
                                     start.amount});
  }
  PaymentDecision charge = carry_out(*payment, {ProviderOperation::charge, start.amount}, now,
                                     start.reported.value_or(ProviderAnswer{.approved = true}));
  return decision.then(std::move(charge.events.at(0)));
}

PaymentDecision decide_on(const Payment&, const StartPayment&, Time) {
  return Refusal::superseded;
}

bool is_being_settled(const Payment& payment) {
  return payment.intends(ProviderOperation::capture) || payment.intends(ProviderOperation::cancel);
}

PaymentDecision decide_on(const Payment& payment, const CapturePayment& capture, Time now) {
  if (payment.status != PaymentStatus::authorized || is_being_settled(payment)) {
    return Refusal::payment_not_authorized;
  }
  if (capture.amount > payment.authorized) return Refusal::capture_exceeds_authorization;
  return carry_out(payment, {ProviderOperation::capture, capture.amount}, now);
}

PaymentDecision decide_on(const Payment& payment, const VoidPayment&, Time now) {
  const bool is_live =
      payment.status == PaymentStatus::pending || payment.status == PaymentStatus::authorized;
  if (!is_live || is_being_settled(payment)) return Refusal::superseded;
  return carry_out(payment, {ProviderOperation::cancel, payment.amount}, now);
}

PaymentDecision decide_on(const Payment& payment, const RefundPayment& refund, Time now) {
  const Money amount = refund.amount.value_or(payment.refundable());
  if (amount.is_zero() || amount > payment.refundable()) return Refusal::refund_exceeds_capture;
  return carry_out(payment, {ProviderOperation::refund, amount}, now);
}

PaymentDecision decide_on(const Payment& payment, const RepayCustomer& repay, Time now) {
  return decide_on(payment, RefundPayment{payment.id, std::min(repay.amount, payment.refundable())},
                   now);
}

PaymentDecision decide_on(const Payment& payment, const DismissMishap&, Time) {
  if (!payment.mishap) return Refusal::superseded;
  return MishapDismissed{payment.id, payment.order_id};
}

PaymentDecision decide_on(const Payment& payment, const RecordProviderAnswer& record, Time now) {
  const std::optional<ProviderCall> call = payment.open_call();
  if (!call || call->number != record.call_number) return Refusal::superseded;
  ProviderCallAnswered answered{payment.id, payment.order_id};
  if (const auto& report = record.answer.report) {
    answered.reference = report->reference;
    answered.awaits_customer = report->state == ChargeState::awaits_customer;
  }
  PaymentDecision decision = answered;
  for (PaymentEvent& event : reconcile(payment, payment.intents.front(), record.answer, now)) {
    decision.then(std::move(event));
  }
  return decision;
}

PaymentDecision decide_on(const Payment& payment, const CheckPayment&, Time) {
  PaymentDecision decision;
  const auto& intents = payment.intents;
  // A call that keeps failing may be in a long wait; this ends it.
  if (!intents.empty() && payment.attempt > 1) {
    decision.then(ProviderCallRepeated{payment.id, payment.order_id});
  }
  // The answer to the first call may be older than the news, so only a later check counts.
  const bool will_check =
      intents.size() > 1 && intents.back().operation == ProviderOperation::check;
  if (payment.reference && !will_check) {
    decision.then(ProviderCallQueued{payment.id, payment.order_id, ProviderOperation::check});
  }
  return decision;
}

PaymentDecision decide_on(const Payment& payment, const WakePayment&, Time now) {
  if (now < payment.deadline().value_or(Time::max())) return Refusal::superseded;
  if (!payment.intents.empty()) return ProviderCallRepeated{payment.id, payment.order_id};
  if (payment.status != PaymentStatus::authorized) {
    return ProviderCallQueued{payment.id, payment.order_id, ProviderOperation::check};
  }
  if (now < *payment.capture_before) return LapseForeseen{payment.id, payment.order_id};
  return fact_about<PaymentVoided>(payment, payment.amount, VoidReason::lapsed);
}

}  // namespace

PaymentDecision Payment::decide(const Payment* payment, const Command& command, Time now) {
  if (payment != nullptr) {
    return std::visit([&](const auto& each) { return decide_on(*payment, each, now); }, command);
  }
  if (const auto* first = std::get_if<StartPayment>(&command)) return start(*first, now);
  return Refusal::not_found;
}

}  // namespace ordercast
