#include "web/api/views.hpp"

#include <algorithm>

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast {
namespace {

JsonWriter& write_levels(JsonWriter& json, Quantity on_hand, Quantity reserved) {
  return json.field("on_hand", on_hand)
      .field("reserved", reserved)
      .field("available", on_hand.beyond(reserved));
}

}  // namespace

std::string order_view(const Snapshot& snapshot, const OrderDetails* details) {
  const auto& order = std::get<Order>(*snapshot.state);
  return json_object([&](JsonWriter& json) {
    json.field("id", order.id)
        .field("status", order.status)
        .field("payment_status", order.payment_status)
        .field("payment_id", order.payment_id)
        .field("customer_id", order.customer_id)
        .field("reference", order.reference)
        .field("currency", order.currency)
        .field("total", order.total)
        .field("amount_due", order.amount_due())
        .field("shipping_amount", order.shipping_amount)
        .field("refunded", order.refunded)
        .field("placed_at", order.placed_at)
        .field("expires_at", order.expires_at)
        .field("version", snapshot.version);
    json.objects("lines", order.lines, [&](const PricedLine& line) {
      json.fields_of(line).fields_of(order.progress.at(line.id - 1));
    });
    const auto is_elsewhere = [](const Hold& hold) { return hold.location != default_location; };
    if (std::ranges::any_of(order.holds, is_elsewhere)) json.field("allocations", order.holds);
    if (order.metadata) json.field("metadata", order.metadata);
    if (order.rejection) json.field("rejection", order.rejection);
    if (details != nullptr) {
      json.field("contact", details->contact).field("shipping_address", details->shipping_address);
    }
  });
}

std::string stock_view(const Snapshot& snapshot) {
  const auto& item = std::get<InventoryItem>(*snapshot.state);
  return json_object([&](JsonWriter& json) {
    write_levels(json.field("sku", item.sku), item.on_hand(), item.reserved())
        .field("backordered", item.backordered())
        .field("shortfall", item.shortfall())
        .field("shipped_ahead", item.shipped_ahead())
        .field("backorder_limit", item.backorder_limit())
        .field("low_stock_threshold", item.policy.value_or(StockPolicy()).low_stock_threshold)
        .field("version", snapshot.version);
    json.objects("locations", item.locations, [&](const StockLevel& level) {
      write_levels(json.field("location", level.location), level.on_hand, level.reserved)
          .field("shortfall", level.reserved.beyond(level.on_hand))
          .field("shipped_ahead", level.shipped_ahead.value_or(Quantity()));
    });
  });
}

std::string payment_view(const Snapshot& snapshot) {
  const auto& payment = std::get<Payment>(*snapshot.state);
  return json_object([&](JsonWriter& json) {
    json.field("id", payment.id)
        .field("order_id", payment.order_id)
        .field("status", payment.status)
        .field("provider", payment.provider)
        .field("payment_method", payment.payment_method)
        .field("currency", payment.currency)
        .field("amount", payment.amount)
        .field("capture", payment.capture)
        .field("authorized", payment.authorized)
        .field("captured", payment.captured)
        .field("refunded", payment.refunded)
        .field("refunds_under_way", payment.refunds_under_way())
        .field("failed_refunds", payment.failed_refunds)
        .field("capture_before", payment.capture_before)
        .field("requires_action", payment.awaits_customer)
        .field("open_calls", payment.intents)
        .field("concern", payment.concern())
        .field("provider_reference", payment.reference)
        .field("disputes", payment.disputes)
        .field("decline_reason", payment.decline_reason)
        .field("created_at", payment.created_at)
        .field("version", snapshot.version);
  });
}

}  // namespace ordercast
