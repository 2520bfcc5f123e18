#include "domain/saga.hpp"

#include <functional>
#include <map>

#include "domain/order/units.hpp"

// How orders, stock and payments move one another. No aggregate knows any of this.
namespace ordercast {
namespace {

using Commands = std::vector<Command>;

Commands reserve_each(const OrderId& order_id, const auto& items) {
  Commands commands;
  for (const auto& [sku, quantity] : units_by_sku(items)) {
    commands.emplace_back(ReserveStock{sku, order_id, quantity});
  }
  return commands;
}

Commands reserve_stock(const OrderPlaced& placed) {
  return reserve_each(placed.order_id, placed.lines);
}

Commands reserve_more(const AmendmentRequested& request) {
  return reserve_each(request.order_id, request.wanted);
}

Commands restock(const OrderReturned& returned) {
  Commands commands;
  if (!returned.restock) return commands;
  for (const auto& [sku, quantity] : units_by_sku(returned.lines)) {
    commands.emplace_back(ReturnStock{sku, returned.order_id, quantity, returned.location});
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
                       request.payment_method, request.currency, request.amount, request.reported,
                       request.capture}};
}

Commands capture_payment(const OrderCaptureRequested& request) {
  return {CapturePayment{request.payment_id, request.amount}};
}

Commands void_payment(const auto& event) {
  const std::optional<PaymentId> abandoned = event.abandoned_payment_id;
  if (!abandoned) return {};
  return {VoidPayment{*abandoned}};
}

Commands check_payment(const OrderExpiryDeferred& deferred) {
  return {CheckPayment{deferred.payment_id}};
}

Commands record_authorization(const PaymentAuthorized& authorized) {
  return {RecordAuthorization{authorized.order_id, authorized.payment_id, authorized.amount,
                              authorized.capture_before}};
}

Commands record_void(const PaymentVoided& voided) {
  return {RecordVoid{voided.order_id, voided.payment_id}};
}

Commands refund_payment(const auto& event) {
  const std::optional<Repayment> refund = event.refund;
  if (!refund) return {};
  return {RepayCustomer{refund->payment_id, refund->amount}};
}

Commands record_capture(const PaymentCaptured& captured) {
  return {RecordCapture{captured.order_id, captured.payment_id, captured.amount}};
}

Commands record_decline(const PaymentDeclined& declined) {
  return {RecordDecline{declined.order_id, declined.payment_id}};
}

Commands record_refund(const auto& refund) {
  return {RecordRefund{refund.order_id, refund.payment_id, refund.refunded}};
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
    on<AmendmentRequested>("reserve_stock", reserve_more),
    on<StockReserved>("record_hold", record_hold),
    on<ReservationRefused>("reject_order", reject_order),

    on<OrderPaymentRequested>("start_payment", start_payment),
    on<OrderCaptureRequested>("capture_payment", capture_payment),
    on<OrderExpiryDeferred>("check_payment", check_payment),
    on<PaymentAuthorized>("record_authorization", record_authorization),
    on<PaymentCaptured>("record_capture", record_capture),
    on<PaymentDeclined>("record_decline", record_decline),
    on<PaymentVoided>("record_void", record_void),

    on<OrderShipped>("ship_stock", ship_stock),
    on<OrderReturned>("restock", restock),

    on<OrderRejected>("release_stock", release_stock),
    on<OrderAmended>("release_stock", release_stock),
    on<AmendmentRefused>("release_stock", release_stock),
    on<OrderCancelled>("release_stock", release_stock),
    on<OrderExpired>("release_stock", release_stock),
    on<LateHoldReturned>("release_stock", release_stock),

    on<OrderPaymentVoided>("void_payment", void_payment),
    on<OrderCancelled>("void_payment", void_payment),
    on<OrderExpired>("void_payment", void_payment),
    on<LateAuthorizationReturned>("void_payment", void_payment),

    on<OrderPaid>("refund_payment", refund_payment),
    on<OrderCancelled>("refund_payment", refund_payment),
    on<OrderReturned>("refund_payment", refund_payment),
    on<LatePaymentReturned>("refund_payment", refund_payment),
    on<PaymentRefunded>("record_refund", record_refund),
    on<RefundFailed>("record_refund", record_refund),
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
