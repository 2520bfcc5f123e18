#include "domain/saga.hpp"

#include <functional>
#include <map>

// How orders, stock and payments move one another. No aggregate knows any of this.
namespace ordercast {
namespace {

using Commands = std::vector<Command>;

Commands reserve_stock(const OrderPlaced& placed) {
  std::map<Sku, Quantity> wanted;
  for (const PricedLine& line : placed.lines) wanted[line.sku] += line.quantity;
  Commands commands;
  for (const auto& [sku, quantity] : wanted) {
    commands.emplace_back(ReserveStock{sku, placed.order_id, quantity});
  }
  return commands;
}

template <class StockCommand>
Commands for_each_sku(const OrderId& order_id, const std::vector<Hold>& holds) {
  std::map<Sku, std::vector<Hold>> by_sku;
  for (const Hold& hold : holds) by_sku[hold.sku].push_back(hold);
  Commands commands;
  for (const auto& [sku, own] : by_sku) commands.emplace_back(StockCommand{sku, order_id, own});
  return commands;
}

Commands release_stock(const auto& ending) {
  return for_each_sku<ReleaseStock>(ending.order_id, ending.released);
}

Commands ship_stock(const OrderShipped& shipped) {
  return for_each_sku<ShipStock>(shipped.order_id, shipped.taken);
}

Commands record_hold(const StockReserved& reserved) {
  return {RecordHold{reserved.order_id, {reserved.sku, reserved.location, reserved.quantity}}};
}

Commands reject_order(const ReservationRefused& refused) {
  return {RejectOrder{refused.order_id, refused.reason, refused.sku}};
}

Commands start_payment(const OrderPaymentRequested& request) {
  return {StartPayment{request.payment_id, request.order_id, request.provider,
                       request.payment_method, request.currency, request.amount, request.reported}};
}

Commands refund_payment(const auto& event) {
  const std::optional<Repayment> refund = event.refund;
  if (!refund) return {};
  return {RefundPayment{refund->payment_id, refund->amount}};
}

Commands record_capture(const PaymentCaptured& captured) {
  return {RecordCapture{captured.order_id, captured.payment_id, captured.amount}};
}

Commands record_decline(const PaymentDeclined& declined) {
  return {RecordDecline{declined.order_id, declined.payment_id}};
}

Commands record_refund(const PaymentRefunded& refund) {
  return {RecordRefund{refund.order_id, refund.refunded}};
}

struct Subscription {
  std::string_view name;
  std::function<Commands(const Event&)> react;
};

template <class Fact>
Subscription on(std::string_view name, Commands (*react)(const Fact&)) {
  return {name, [react](const Event& event) {
            const auto* fact = leaf_if<Fact>(event);
            return fact != nullptr ? react(*fact) : Commands();
          }};
}

const std::vector<Subscription> subscriptions{
    on<OrderPlaced>("reserve_stock", reserve_stock),
    on<StockReserved>("record_hold", record_hold),
    on<ReservationRefused>("reject_order", reject_order),

    on<OrderPaymentRequested>("start_payment", start_payment),
    on<PaymentCaptured>("record_capture", record_capture),
    on<PaymentDeclined>("record_decline", record_decline),
    on<OrderShipped>("ship_stock", ship_stock),

    on<OrderRejected>("release_stock", release_stock),
    on<OrderCancelled>("release_stock", release_stock),
    on<OrderExpired>("release_stock", release_stock),
    on<LateHoldReturned>("release_stock", release_stock),

    on<OrderCancelled>("refund_payment", refund_payment),
    on<LatePaymentReturned>("refund_payment", refund_payment),
    on<PaymentRefunded>("record_refund", record_refund),
};

}  // namespace

std::vector<Reaction> reactions_to(const Event& event) {
  std::vector<Reaction> reactions;
  for (const Subscription& subscription : subscriptions) {
    for (Command& command : subscription.react(event)) {
      reactions.push_back({subscription.name, std::move(command)});
    }
  }
  return reactions;
}

}  // namespace ordercast
