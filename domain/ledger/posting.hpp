#pragma once

#include <optional>

#include "domain/payment/events.hpp"

// The book is kept on a cash basis: an entry is made when money moves.
namespace ordercast {

// `provider` is the money that the payment's provider holds for the shop.
enum class Account { provider, sales, refunds, disputes };

struct Posting {
  Account debit;
  Account credit;
  Money amount;
};

inline std::optional<Posting> posting_for(const PaymentCaptured& captured) {
  return Posting{Account::provider, Account::sales, captured.amount};
}

inline std::optional<Posting> posting_for(const PaymentRefunded& refund) {
  return Posting{Account::refunds, Account::provider, refund.amount};
}

inline std::optional<Posting> posting_for(const RefundFailed& failure) {
  if (!failure.reverses_refund) return std::nullopt;
  return Posting{Account::provider, Account::refunds, failure.amount};
}

inline std::optional<Posting> posting_for(const PaymentDisputed& disputed) {
  const Money amount = disputed.dispute.amount;
  if (disputed.reverses_loss) return Posting{Account::provider, Account::disputes, amount};
  if (disputed.dispute.state != DisputeState::lost) return std::nullopt;
  return Posting{Account::disputes, Account::provider, amount};
}

}  // namespace ordercast
