#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/decision.hpp"
#include "domain/order/commands.hpp"
#include "domain/order/events.hpp"

namespace ordercast {

enum class OrderPaymentStatus {
  unpaid,
  pending,
  authorized,
  paid,
  partially_refunded,
  refunded,
  voided
};

// What has become of the units of one line.
struct LineProgress {
  Quantity shipped;
  Quantity cancelled;
  Quantity returned;
};

// A change of lines that waits to hear from the SKUs of which it wants more.
struct Amendment {
  std::vector<PricedLine> lines;
  Money shipping_amount;
  std::vector<Rejection> rejections;
};

struct Authorization {
  Time capture_before;
  bool is_being_captured = false;
};

// An order is placed, and is pending for the moment it takes to hear from each of its SKUs. If all
// of them hold stock it is confirmed; if one cannot, it is rejected and the others are given back.
// Until it is paid it can be amended, and it expires when its hold runs out. Then each unit is
// either shipped or cancelled, and a shipped one may be returned.
//
// The order keeps no more money than is due. Cancellations and refunded returns lower that sum by
// their units' share, and whatever has been captured beyond it is sent back.
//
// An order that has ended stays ended. Stock or money that reaches it afterwards is sent back.
struct Order {
  using Command = OrderCommand;
  using Event = OrderEvent;
  using Creation = PlaceOrder;
  static constexpr std::string_view kind = "order";

  OrderId id;
  CustomerId customer_id;
  Currency currency;
  std::vector<PricedLine> lines;
  // One for each line.
  std::vector<LineProgress> progress;
  Money shipping_amount;
  Money total;
  Time placed_at;
  // Gone once the order is paid.
  std::optional<Time> expires_at;
  std::optional<Label> reference;
  std::optional<Document> metadata;

  OrderStatus status = OrderStatus::pending;
  std::vector<Hold> holds;
  std::optional<Rejection> rejection;

  OrderPaymentStatus payment_status = OrderPaymentStatus::unpaid;
  // The latest attempt. A new one starts only after it was declined or voided.
  std::optional<PaymentId> payment_id;
  Money refunded;

  // Absent until they apply, so that a new order stays small.
  std::optional<Money> captured;
  std::optional<Money> lowered_total;
  std::optional<Authorization> authorization;
  std::optional<Amendment> amendment;
  // Why the latest amendment came to nothing.
  std::optional<Rejection> amendment_rejection;
  std::optional<Time> expiry_deferred_until;

  // Nothing has shipped, and something still may.
  bool is_open() const {
    return status == OrderStatus::pending || status == OrderStatus::confirmed;
  }
  // Without shipping anything.
  bool has_ended() const {
    return status == OrderStatus::rejected || status == OrderStatus::cancelled ||
           status == OrderStatus::expired;
  }
  // Nothing is left to ship.
  bool has_shipped() const {
    return status == OrderStatus::shipped || status == OrderStatus::delivered;
  }
  Money amount_due() const { return has_ended() ? Money() : lowered_total.value_or(total); }

  static Decision<Event> decide(const Order* order, const Command& command, Time now);
  static void evolve(std::optional<Order>& order, const Event& event, Time at);
  static bool combine(Command& first, const Command& second);

  std::optional<Time> deadline() const {
    if (!is_open()) return std::nullopt;
    return expiry_deferred_until ? expiry_deferred_until : expires_at;
  }
  static Command at_deadline(std::string_view id) { return ExpireOrder{OrderId(id)}; }

  static std::string id_in(const auto& message) { return message.order_id.text(); }
  static std::string ordering_key_in(const auto& event) { return id_in(event); }
};

}  // namespace ordercast
