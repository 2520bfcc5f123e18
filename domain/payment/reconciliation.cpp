#include "domain/payment/reconciliation.hpp"

#include <algorithm>

namespace ordercast {
namespace {

ChargeState state_implied_by(const Payment& payment, ProviderOperation operation, bool approved) {
  using enum ProviderOperation;
  if (operation == cancel) return ChargeState::cancelled;
  if (operation == capture) return approved ? ChargeState::captured : ChargeState::cancelled;
  if (operation == refund || operation == check) return ChargeState::waiting;
  if (!approved) return ChargeState::declined;
  if (operation == open) return ChargeState::waiting;
  return payment.capture == CaptureMode::manual ? ChargeState::authorized : ChargeState::captured;
}

// Applies each event as it is found, so that the next is judged against the payment as it then is.
class Reconciler {
 public:
  Reconciler(const Payment& payment, const Intent& intent, const ProviderAnswer& answer, Time now)
      : payment_(payment), intent_(intent), answer_(answer), now_(now) {}

  std::vector<PaymentEvent> run() {
    const ProviderReport report = answer_.report.value_or(
        ProviderReport{.state = state_implied_by(*payment_, intent_.operation, answer_.approved),
                       .captured = intent_.amount});
    if (!payment_->was_captured()) follow_charge(report);
    if (!payment_->was_captured()) return events_;

    if (intent_.operation == ProviderOperation::refund) follow_own_refund();
    // Failures first: a later refund may have taken the place of a failed one.
    for (const bool failures : {true, false}) {
      for (const ProviderRefund& refund : report.refunds) {
        if ((refund.state == RefundState::failed) == failures) follow_refund(refund);
      }
    }
    for (const Dispute& dispute : report.disputes) follow_dispute(dispute);
    return events_;
  }

 private:
  void add(PaymentEvent event) {
    Payment::evolve(payment_, event, now_);
    events_.push_back(std::move(event));
  }

  template <class Fact, class... Rest>
  void announce(Rest... rest) {
    add(fact_about<Fact>(*payment_, std::move(rest)...));
  }

  void follow_charge(const ProviderReport& report) {
    const PaymentStatus status = payment_->status;
    const bool is_live = status == PaymentStatus::pending || status == PaymentStatus::authorized;
    const bool was_capturing = intent_.operation == ProviderOperation::capture;
    if (report.state == ChargeState::captured) {
      announce<PaymentCaptured>(report.captured);
    } else if (is_live && (was_capturing || report.state == ChargeState::cancelled)) {
      const bool has_failed = was_capturing || payment_->intends(ProviderOperation::capture);
      announce<PaymentVoided>(payment_->amount,
                              has_failed ? VoidReason::capture_failed : VoidReason::cancelled);
    } else if (report.state == ChargeState::declined && status == PaymentStatus::pending) {
      announce<PaymentDeclined>(payment_->amount, answer_.decline_reason);
    } else if (report.state == ChargeState::authorized &&
               // A customer can try again at the provider after a decline.
               (status == PaymentStatus::pending || status == PaymentStatus::declined)) {
      announce<PaymentAuthorized>(payment_->amount, report.capture_before.value_or(
                                                        now_ + limits::default_authorization_life));
    }
  }

  // If it was approved and there is a report, the report lists it.
  void follow_own_refund() {
    if (!answer_.approved) {
      announce<RefundFailed>(intent_.amount, payment_->refunded, false, std::nullopt,
                             answer_.decline_reason);
    } else if (!answer_.report) {
      announce<PaymentRefunded>(intent_.amount, payment_->refunded + intent_.amount);
    }
  }

  void follow_refund(const ProviderRefund& refund) {
    const auto& refunds = payment_->refunds;
    const auto known = std::ranges::find(refunds, refund.reference, &ProviderRefund::reference);
    const auto before = known == refunds.end() ? std::nullopt : std::optional(known->state);
    if (before == refund.state || before == RefundState::failed) return;
    const Money refunded = payment_->refunded;
    if (refund.state == RefundState::failed) {
      const bool reverses = before == RefundState::succeeded;
      announce<RefundFailed>(refund.amount, reverses ? refunded - refund.amount : refunded,
                             reverses, refund.reference);
    } else if (refund.state == RefundState::succeeded) {
      announce<PaymentRefunded>(refund.amount, refunded + refund.amount, refund.reference);
    } else if (!before) {
      add(RefundAccepted{payment_->id, payment_->order_id, refund.reference, refund.amount});
    }
  }

  void follow_dispute(const Dispute& dispute) {
    const auto& disputes = payment_->disputes;
    const auto known = std::ranges::find(disputes, dispute.reference, &Dispute::reference);
    if (known != disputes.end() && known->state == dispute.state) return;
    announce<PaymentDisputed>(dispute,
                              known != disputes.end() && known->state == DisputeState::lost);
  }

  std::optional<Payment> payment_;
  Intent intent_;
  const ProviderAnswer& answer_;
  Time now_;
  std::vector<PaymentEvent> events_;
};

}  // namespace

std::vector<PaymentEvent> reconcile(const Payment& payment, const Intent& intent,
                                    const ProviderAnswer& answer, Time now) {
  return Reconciler(payment, intent, answer, now).run();
}

}  // namespace ordercast
