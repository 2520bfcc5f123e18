#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/decision.hpp"
#include "domain/payment/commands.hpp"
#include "domain/payment/events.hpp"
#include "domain/values/time.hpp"

namespace ordercast {

enum class PaymentStatus { pending, captured, declined, partially_refunded, refunded };

struct Intent {
  ProviderOperation operation;
  Money amount;
};

// One attempt to collect an order's total, and the refunds of it.
//
// Money moves in two steps. The intent is recorded first; once that is committed, the provider is
// called and its answer is recorded. Until a definite answer arrives the intent stays open and the
// call is repeated under the same key, so a crash or a lost reply neither loses nor doubles it.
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
  Time created_at;
  PaymentStatus status = PaymentStatus::pending;
  Money captured;
  Money refunded;
  std::optional<Note> decline_reason;

  // Carried out one at a time, oldest first.
  std::vector<Intent> intents;
  int answered_calls = 0;
  int attempt = 1;
  std::optional<Time> repeat_at;

  // The call that the oldest open intent needs.
  std::optional<ProviderCall> open_call() const;

  static Decision<Event> decide(const Payment* payment, const Command& command, Time now);
  static void evolve(std::optional<Payment>& payment, const Event& event, Time at);

  std::optional<Time> deadline() const { return repeat_at; }
  static Command at_deadline(std::string_view id) { return RepeatProviderCall{PaymentId(id)}; }

  static std::string id_in(const auto& message) { return message.payment_id.text(); }
  // Subscribers see an order's own events and those of its payments as one sequence.
  static std::string ordering_key_in(const auto& event) { return event.order_id.text(); }
};

}  // namespace ordercast
