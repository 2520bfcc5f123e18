#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/decision.hpp"
#include "domain/order/commands.hpp"
#include "domain/order/events.hpp"

namespace ordercast {

enum class OrderStatus { pending, confirmed, shipped, delivered, rejected, cancelled, expired };

enum class OrderPaymentStatus { unpaid, pending, paid, partially_refunded, refunded };

// What has become of the units of one line.
struct LineProgress {
  Quantity shipped;
  Quantity cancelled;
  Quantity returned;
};

struct Rejection {
  Refusal reason;
  Sku sku;
};

// An order is placed, and is pending for the moment it takes to hear from each of its SKUs. If all
// of them hold stock it is confirmed; if one cannot, it is rejected and the others are given back.
// A confirmed order is paid, shipped and delivered. Unpaid, it expires when its hold runs out, and
// until it ships it can be cancelled.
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
  // The latest attempt. A new one starts only after it was declined.
  std::optional<PaymentId> payment_id;
  Money refunded;

  bool is_open() const {
    return status == OrderStatus::pending || status == OrderStatus::confirmed;
  }
  bool has_shipped() const {
    return status == OrderStatus::shipped || status == OrderStatus::delivered;
  }

  static Decision<Event> decide(const Order* order, const Command& command, Time now);
  static void evolve(std::optional<Order>& order, const Event& event, Time at);

  std::optional<Time> deadline() const { return is_open() ? expires_at : std::nullopt; }
  static Command at_deadline(std::string_view id) { return ExpireOrder{OrderId(id)}; }

  static std::string id_in(const auto& message) { return message.order_id.text(); }
  static std::string ordering_key_in(const auto& event) { return id_in(event); }
};

}  // namespace ordercast
