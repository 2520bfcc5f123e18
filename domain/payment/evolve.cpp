#include <algorithm>

#include "domain/payment/payment.hpp"

namespace ordercast {
namespace {

void schedule_attempt(Payment& payment, int attempt, Time at) {
  constexpr int most_doublings = 20;
  payment.attempt = attempt;
  payment.call_at =
      at + std::min(limits::first_provider_retry * (1 << std::min(attempt - 1, most_doublings)),
                    limits::longest_provider_retry);
}

// The charge is over, so there is nothing left to capture or cancel.
void settle(Payment& payment, PaymentStatus status) {
  payment.status = status;
  std::erase_if(payment.intents,
                [](const Intent& intent) { return intent.operation != ProviderOperation::check; });
}

template <class Item>
void put(std::vector<Item>& items, const Item& item) {
  const auto known = std::ranges::find(items, item.reference, &Item::reference);
  if (known == items.end()) return items.push_back(item);
  *known = item;
}

void end_refund(Payment& payment, const auto& refund, RefundState state) {
  if (refund.reference) put(payment.refunds, {*refund.reference, refund.amount, state});
  payment.refunded = refund.refunded;
  if (payment.refunded.is_zero()) {
    payment.status = PaymentStatus::captured;
  } else {
    payment.status = payment.refunded == payment.captured ? PaymentStatus::refunded
                                                          : PaymentStatus::partially_refunded;
  }
}

void apply_to(Payment& payment, const PaymentAuthorized& authorized, Time) {
  payment.status = PaymentStatus::authorized;
  payment.authorized = authorized.amount;
  payment.capture_before = authorized.capture_before;
}

void apply_to(Payment& payment, const PaymentCaptured& captured, Time) {
  settle(payment, PaymentStatus::captured);
  payment.authorized = std::max(payment.authorized, captured.amount);
  payment.captured = captured.amount;
}

void apply_to(Payment& payment, const PaymentDeclined& declined, Time) {
  settle(payment, PaymentStatus::declined);
  payment.decline_reason = declined.reason;
}

void apply_to(Payment& payment, const PaymentVoided& voided, Time) {
  settle(payment, PaymentStatus::voided);
  if (voided.reason == VoidReason::lapsed) payment.mishap = Concern::authorization_lapsed;
  if (voided.reason == VoidReason::capture_failed) payment.mishap = Concern::capture_failed;
}

void apply_to(Payment& payment, const PaymentRefunded& refund, Time) {
  end_refund(payment, refund, RefundState::succeeded);
}

void apply_to(Payment& payment, const RefundFailed& failure, Time) {
  end_refund(payment, failure, RefundState::failed);
  payment.failed_refunds += std::min(failure.amount, Money(Money::most) - payment.failed_refunds);
  payment.mishap = Concern::refund_failed;
}

void apply_to(Payment& payment, const PaymentDisputed& disputed, Time) {
  put(payment.disputes, disputed.dispute);
}

void apply_to(Payment& payment, const ProviderCallQueued& queued, Time at) {
  payment.intents.push_back({queued.operation, queued.amount});
  if (payment.intents.size() == 1) schedule_attempt(payment, 1, at);
}

void apply_to(Payment& payment, const ProviderCallRepeated&, Time at) {
  schedule_attempt(payment, payment.attempt + 1, at);
}

void apply_to(Payment& payment, const ProviderCallAnswered& answered, Time at) {
  if (answered.reference) payment.reference = answered.reference;
  payment.awaits_customer = answered.awaits_customer;
  payment.intents.erase(payment.intents.begin());
  ++payment.answered_calls;
  schedule_attempt(payment, 1, at);
  if (!payment.intents.empty()) return;
  // The older a payment, the less often it is asked about.
  payment.call_at =
      at + std::clamp<Time::duration>(at - payment.created_at, limits::shortest_provider_poll,
                                      limits::longest_provider_poll);
}

void apply_to(Payment& payment, const RefundAccepted& refund, Time) {
  put(payment.refunds, {refund.reference, refund.amount, RefundState::pending});
}

void apply_to(Payment& payment, const LapseForeseen&, Time) {
  payment.is_lapsing = true;
}

void apply_to(Payment& payment, const MishapDismissed&, Time) {
  payment.mishap.reset();
}

}  // namespace

void Payment::evolve(std::optional<Payment>& payment, const Event& event, Time at) {
  const auto initiate = [&](const PaymentInitiated& first) {
    payment = Payment{first.payment_id, first.order_id, first.provider, first.payment_method,
                      first.currency,   first.amount,   first.capture,  at};
  };
  std::visit(Match{initiate, [&](const auto& later) { apply_to(payment.value(), later, at); }},
             event);
}

}  // namespace ordercast
