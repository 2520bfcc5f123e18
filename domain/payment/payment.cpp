#include "domain/payment/payment.hpp"

#include <algorithm>

namespace ordercast {

bool Payment::was_captured() const {
  return status == PaymentStatus::captured || status == PaymentStatus::partially_refunded ||
         status == PaymentStatus::refunded;
}

bool Payment::intends(ProviderOperation operation) const {
  return std::ranges::contains(intents, operation, &Intent::operation);
}

Money Payment::refunds_under_way() const {
  Money sum;
  for (const Intent& intent : intents) {
    if (intent.operation == ProviderOperation::refund) sum += intent.amount;
  }
  for (const ProviderRefund& refund : refunds) {
    if (refund.state == RefundState::pending) sum += refund.amount;
  }
  return sum;
}

std::optional<Concern> Payment::concern() const {
  if (!intents.empty() && attempt > 1) return Concern::payment_unknown;
  if (std::ranges::contains(disputes, DisputeState::open, &Dispute::state)) {
    return Concern::dispute_open;
  }
  if (status == PaymentStatus::authorized && is_lapsing) return Concern::authorization_lapsing;
  return mishap;
}

std::optional<ProviderCall> Payment::open_call() const {
  if (intents.empty()) return std::nullopt;
  return ProviderCall{.payment_id = id,
                      .order_id = order_id,
                      .provider = provider,
                      .operation = intents.front().operation,
                      .number = answered_calls + 1,
                      .attempt = attempt,
                      .payment_method = payment_method,
                      .capture = capture,
                      .reference = reference,
                      .currency = currency,
                      .amount = intents.front().amount};
}

std::optional<Time> Payment::deadline() const {
  if (!intents.empty()) return call_at;
  if (status == PaymentStatus::authorized) {
    return is_lapsing ? *capture_before : *capture_before - limits::lapse_warning;
  }
  // The webhook that ends the wait may be lost.
  const bool awaits_news = status == PaymentStatus::pending || !refunds_under_way().is_zero();
  return awaits_news ? call_at : std::nullopt;
}

}  // namespace ordercast
