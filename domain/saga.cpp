#include "domain/saga.hpp"

#include <iterator>
#include <map>

#include "domain/order/units.hpp"

// How orders, stock and payments move one another. No aggregate knows any of this.
namespace ordercast {
namespace {

template <class Aggregate>
using To = std::vector<CommandOf<Aggregate>>;

To<InventoryItem> reserve_each(const OrderId& order_id, const auto& items) {
  To<InventoryItem> commands;
  commands.reserve(items.size());
  for (const auto& [sku, quantity] : units_by_sku(items)) {
    commands.emplace_back(ReserveStock{sku, order_id, quantity});
  }
  return commands;
}

To<InventoryItem> reserve_stock(const OrderPlaced& placed) {
  return reserve_each(placed.order_id, placed.lines);
}

To<InventoryItem> reserve_more(const AmendmentRequested& request) {
  return reserve_each(request.order_id, request.wanted);
}

To<InventoryItem> restock(const OrderReturned& returned) {
  To<InventoryItem> commands;
  if (!returned.restock) return commands;
  for (const auto& [sku, quantity] : units_by_sku(returned.lines)) {
    commands.emplace_back(ReturnStock{sku, returned.order_id, quantity, returned.location});
  }
  return commands;
}

template <class StockCommand>
To<InventoryItem> for_each_sku(const OrderId& order_id, const std::vector<Hold>& holds) {
  std::map<Sku, std::vector<Hold>> by_sku;
  for (const Hold& hold : holds) by_sku[hold.sku].push_back(hold);
  To<InventoryItem> commands;
  for (const auto& [sku, own] : by_sku) commands.emplace_back(StockCommand{sku, order_id, own});
  return commands;
}

To<InventoryItem> release_stock(const auto& ending) {
  return for_each_sku<ReleaseStock>(ending.order_id, ending.released);
}

To<InventoryItem> ship_stock(const OrderShipped& shipped) {
  return for_each_sku<ShipStock>(shipped.order_id, shipped.taken);
}

To<Order> record_hold(const StockReserved& reserved) {
  return {RecordHolds{reserved.order_id, {{reserved.sku, reserved.location, reserved.quantity}}}};
}

To<Order> reject_order(const ReservationRefused& refused) {
  return {RejectOrder{refused.order_id, refused.reason, refused.sku}};
}

To<Payment> start_payment(const OrderPaymentRequested& request) {
  return {StartPayment{request.payment_id, request.order_id, request.provider,
                       request.payment_method, request.currency, request.amount, request.reported,
                       request.capture}};
}

To<Payment> capture_payment(const OrderCaptureRequested& request) {
  return {CapturePayment{request.payment_id, request.amount}};
}

To<Payment> void_payment(const auto& event) {
  const std::optional<PaymentId> abandoned = event.abandoned_payment_id;
  if (!abandoned) return {};
  return {VoidPayment{*abandoned}};
}

To<Payment> check_payment(const OrderExpiryDeferred& deferred) {
  return {CheckPayment{deferred.payment_id}};
}

To<Order> record_authorization(const PaymentAuthorized& authorized) {
  return {RecordAuthorization{authorized.order_id, authorized.payment_id, authorized.amount,
                              authorized.capture_before}};
}

To<Order> record_void(const PaymentVoided& voided) {
  return {RecordVoid{voided.order_id, voided.payment_id}};
}

To<Payment> refund_payment(const auto& event) {
  const std::optional<Repayment> refund = event.refund;
  if (!refund) return {};
  return {RepayCustomer{refund->payment_id, refund->amount}};
}

To<Order> record_capture(const PaymentCaptured& captured) {
  return {RecordCapture{captured.order_id, captured.payment_id, captured.amount}};
}

To<Order> record_decline(const PaymentDeclined& declined) {
  return {RecordDecline{declined.order_id, declined.payment_id}};
}

To<Order> record_refund(const auto& refund) {
  return {RecordRefund{refund.order_id, refund.payment_id, refund.refunded}};
}

template <class Fact>
struct Publishes {
  template <class Events>
  using fn = boost::mp11::mp_contains<Events, Fact>;
};

template <class Fact, class Subscriber>
Subscription on(std::string_view name, To<Subscriber> (*react)(const Fact&)) {
  return {name, fact_index<Fact>, boost::mp11::mp_find_if_q<Event, Publishes<Fact>>::value,
          kind_of<Subscriber>, [react](const Event& event) {
            To<Subscriber> commands = react(*leaf_if<Fact>(event));
            return std::vector<Command>(std::move_iterator(commands.begin()),
                                        std::move_iterator(commands.end()));
          }};
}

const std::vector<Subscription> saga{
    on<OrderPlaced, InventoryItem>("reserve_stock", reserve_stock),
    on<AmendmentRequested, InventoryItem>("reserve_stock", reserve_more),
    on<StockReserved, Order>("record_hold", record_hold),
    on<ReservationRefused, Order>("reject_order", reject_order),

    on<OrderPaymentRequested, Payment>("start_payment", start_payment),
    on<OrderCaptureRequested, Payment>("capture_payment", capture_payment),
    on<OrderExpiryDeferred, Payment>("check_payment", check_payment),
    on<PaymentAuthorized, Order>("record_authorization", record_authorization),
    on<PaymentCaptured, Order>("record_capture", record_capture),
    on<PaymentDeclined, Order>("record_decline", record_decline),
    on<PaymentVoided, Order>("record_void", record_void),

    on<OrderShipped, InventoryItem>("ship_stock", ship_stock),
    on<OrderReturned, InventoryItem>("restock", restock),

    on<OrderRejected, InventoryItem>("release_stock", release_stock),
    on<OrderAmended, InventoryItem>("release_stock", release_stock),
    on<AmendmentRefused, InventoryItem>("release_stock", release_stock),
    on<OrderCancelled, InventoryItem>("release_stock", release_stock),
    on<OrderExpired, InventoryItem>("release_stock", release_stock),
    on<LateHoldReturned, InventoryItem>("release_stock", release_stock),

    on<OrderPaymentVoided, Payment>("void_payment", void_payment),
    on<OrderCancelled, Payment>("void_payment", void_payment),
    on<OrderExpired, Payment>("void_payment", void_payment),
    on<LateAuthorizationReturned, Payment>("void_payment", void_payment),

    on<OrderPaid, Payment>("refund_payment", refund_payment),
    on<OrderCancelled, Payment>("refund_payment", refund_payment),
    on<OrderReturned, Payment>("refund_payment", refund_payment),
    on<LatePaymentReturned, Payment>("refund_payment", refund_payment),
    on<PaymentRefunded, Order>("record_refund", record_refund),
    on<RefundFailed, Order>("record_refund", record_refund),
};

}  // namespace

const std::vector<Subscription>& subscriptions() {
  return saga;
}

std::vector<Reaction> reactions_to(const Event& event) {
  const std::size_t fact = fact_index_of(event);
  std::vector<Reaction> reactions;
  for (std::size_t index = 0; index < saga.size(); ++index) {
    if (saga[index].fact != fact) continue;
    std::vector<Command> commands = saga[index].react(event);
    reactions.reserve(reactions.size() + commands.size());
    for (Command& command : commands) reactions.push_back({index, std::move(command)});
  }
  return reactions;
}

}  // namespace ordercast
