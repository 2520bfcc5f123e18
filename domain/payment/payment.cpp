#include "domain/payment/payment.hpp"

#include <algorithm>

namespace ordercast {
namespace {

using PaymentDecision = Decision<PaymentEvent>;

// `charge` is the payment or the command that starts it.
PaymentEvent outcome_of(const PaymentId& id, const auto& charge, const ProviderAnswer& answer) {
  if (answer.approved) {
    return PaymentCaptured{id, charge.order_id, charge.provider, charge.currency, charge.amount};
  }
  return PaymentDeclined{
      id, charge.order_id, charge.provider, charge.currency, charge.amount, answer.decline_reason};
}

PaymentRefunded refunded(const Payment& payment, Money amount) {
  return {payment.id,       payment.order_id, payment.provider,
          payment.currency, amount,           payment.refunded + amount};
}

PaymentDecision start(const StartPayment& start) {
  PaymentDecision decision = PaymentInitiated{start.payment_id,     start.order_id, start.provider,
                                              start.payment_method, start.currency, start.amount};
  if (start.reported) {
    decision.events.push_back(outcome_of(start.payment_id, start, *start.reported));
  }
  return decision;
}

PaymentDecision decide_on(const Payment&, const StartPayment&, Time) {
  return Refusal::superseded;
}

PaymentDecision decide_on(const Payment& payment, const RefundPayment& refund, Time) {
  Money refundable = payment.captured - payment.refunded;
  for (const Intent& intent : payment.intents) refundable = refundable.beyond(intent.amount);
  const bool was_captured =
      payment.status != PaymentStatus::pending && payment.status != PaymentStatus::declined;
  if (!was_captured || refund.amount > refundable) return Refusal::refund_exceeds_capture;

  PaymentDecision decision = RefundInitiated{payment.id, payment.order_id, refund.amount};
  if (payment.provider == Provider::manual) {
    decision.events.emplace_back(refunded(payment, refund.amount));
  }
  return decision;
}

PaymentDecision decide_on(const Payment& payment, const RecordProviderAnswer& record, Time) {
  const std::optional<ProviderCall> call = payment.open_call();
  if (!call || call->number != record.call_number) return Refusal::superseded;
  if (call->operation == ProviderOperation::charge) {
    return outcome_of(payment.id, payment, record.answer);
  }
  // The customer is still owed the money, so a declined refund stays open.
  if (!record.answer.approved) return {};
  return refunded(payment, call->amount);
}

PaymentDecision decide_on(const Payment& payment, const RepeatProviderCall&, Time now) {
  if (!payment.repeat_at || now < *payment.repeat_at) return Refusal::superseded;
  return ProviderCallRepeated{payment.id, payment.order_id};
}

void schedule_attempt(Payment& payment, int attempt, Time at) {
  constexpr int most_doublings = 20;
  payment.attempt = attempt;
  payment.repeat_at =
      at + std::min(limits::first_provider_retry * (1 << std::min(attempt - 1, most_doublings)),
                    limits::longest_provider_retry);
}

void open_intent(Payment& payment, Intent intent, Time at) {
  payment.intents.push_back(intent);
  if (payment.intents.size() == 1) schedule_attempt(payment, 1, at);
}

void close_intent(Payment& payment, Time at) {
  payment.intents.erase(payment.intents.begin());
  ++payment.answered_calls;
  schedule_attempt(payment, 1, at);
  if (payment.intents.empty()) payment.repeat_at.reset();
}

}  // namespace

std::optional<ProviderCall> Payment::open_call() const {
  if (intents.empty()) return std::nullopt;
  return ProviderCall{.payment_id = id,
                      .provider = provider,
                      .operation = intents.front().operation,
                      .number = answered_calls + 1,
                      .attempt = attempt,
                      .payment_method = payment_method,
                      .currency = currency,
                      .amount = intents.front().amount};
}

PaymentDecision Payment::decide(const Payment* payment, const Command& command, Time now) {
  if (payment != nullptr) {
    return std::visit([&](const auto& each) { return decide_on(*payment, each, now); }, command);
  }
  if (const auto* first = std::get_if<StartPayment>(&command)) return start(*first);
  return Refusal::not_found;
}

void Payment::evolve(std::optional<Payment>& payment, const Event& event, Time at) {
  std::visit(Match{[&](const PaymentInitiated& initiated) {
                     payment = Payment{initiated.payment_id,
                                       initiated.order_id,
                                       initiated.provider,
                                       initiated.payment_method,
                                       initiated.currency,
                                       initiated.amount,
                                       at};
                     open_intent(*payment, {ProviderOperation::charge, initiated.amount}, at);
                   },
                   [&](const PaymentCaptured& captured) {
                     payment->status = PaymentStatus::captured;
                     payment->captured = captured.amount;
                     close_intent(*payment, at);
                   },
                   [&](const PaymentDeclined& declined) {
                     payment->status = PaymentStatus::declined;
                     payment->decline_reason = declined.reason;
                     close_intent(*payment, at);
                   },
                   [&](const RefundInitiated& refund) {
                     open_intent(*payment, {ProviderOperation::refund, refund.amount}, at);
                   },
                   [&](const PaymentRefunded& refund) {
                     payment->refunded = refund.refunded;
                     payment->status = refund.refunded == payment->captured
                                           ? PaymentStatus::refunded
                                           : PaymentStatus::partially_refunded;
                     close_intent(*payment, at);
                   },
                   [&](const ProviderCallRepeated&) {
                     schedule_attempt(*payment, payment->attempt + 1, at);
                   }},
             event);
}

}  // namespace ordercast
