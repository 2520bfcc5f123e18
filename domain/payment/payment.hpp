#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/decision.hpp"
#include "domain/payment/commands.hpp"
#include "domain/payment/events.hpp"

namespace ordercast {

enum class PaymentStatus {
  pending,
  authorized,
  captured,
  declined,
  voided,
  partially_refunded,
  refunded,
};

// Why a person should look at a payment. The last three are mishaps, which stay until dismissed.
enum class Concern {
  payment_unknown,
  dispute_open,
  authorization_lapsing,
  authorization_lapsed,
  capture_failed,
  refund_failed,
};

struct Intent {
  ProviderOperation operation;
  Money amount;
};

// One attempt to collect what an order costs: charged at once, or authorised and later captured or
// voided; and then the refunds and disputes of it.
//
// Money moves in two steps. The intent is recorded first; once that is committed, the provider is
// called and its answer is recorded. Until a definite answer arrives the intent stays open and the
// call is repeated under the same key, so a crash or a lost reply neither loses nor doubles it.
//
// A provider's webhook is never believed: it only prompts a check. Calls are made one at a time,
// so each report is newer than the last, in whatever order the webhooks came.
struct Payment {
  using Command = PaymentCommand;
  using Event = PaymentEvent;
  using Creation = StartPayment;
  static constexpr std::string_view kind = "payment";

  PaymentId id;
  OrderId order_id;
  Provider provider;
  std::optional<Label> payment_method;
  Currency currency;
  Money amount;
  CaptureMode capture;
  Time created_at;
  PaymentStatus status = PaymentStatus::pending;
  Money authorized;
  Money captured;
  Money refunded;
  Money failed_refunds;
  std::optional<Note> decline_reason;
  std::optional<Time> capture_before;
  bool is_lapsing = false;
  std::optional<Concern> mishap;

  // As the provider last reported them.
  std::optional<Label> reference;
  bool awaits_customer = false;
  std::vector<ProviderRefund> refunds;
  std::vector<Dispute> disputes;

  // Carried out one at a time, oldest first.
  std::vector<Intent> intents;
  int answered_calls = 0;
  int attempt = 1;
  // When the open call is repeated or, without one, when the provider is next asked for news.
  std::optional<Time> call_at;

  bool was_captured() const;
  bool intends(ProviderOperation operation) const;
  // Asked for or accepted, and not finished.
  Money refunds_under_way() const;
  Money refundable() const { return captured.beyond(refunded).beyond(refunds_under_way()); }
  std::optional<Concern> concern() const;
  // The call that the oldest open intent needs.
  std::optional<ProviderCall> open_call() const;

  static Decision<Event> decide(const Payment* payment, const Command& command, Time now);
  static void evolve(std::optional<Payment>& payment, const Event& event, Time at);

  std::optional<Time> deadline() const;
  static Command at_deadline(std::string_view id) { return WakePayment{PaymentId(id)}; }

  static std::string id_in(const auto& message) { return message.payment_id.text(); }
  // Subscribers see an order's own events and those of its payments as one sequence.
  static std::string ordering_key_in(const auto& event) { return event.order_id.text(); }
};

}  // namespace ordercast
