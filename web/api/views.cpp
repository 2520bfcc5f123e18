#include "web/api/views.hpp"

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast {
namespace {

void write_levels(JsonWriter& json, Quantity on_hand, Quantity reserved) {
  json.field("on_hand", on_hand)
      .field("reserved", reserved)
      .field("available", on_hand.beyond(reserved))
      .field("shortfall", reserved.beyond(on_hand));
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
        .field("shipping_amount", order.shipping_amount)
        .field("refunded", order.refunded)
        .field("placed_at", order.placed_at)
        .field("expires_at", order.expires_at)
        .field("version", snapshot.version);
    json.objects("lines", order.lines, [&](const PricedLine& line) {
      json.fields_of(line).fields_of(order.progress.at(line.id - 1));
    });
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
    write_levels(json.field("sku", item.sku), item.on_hand(), item.reserved());
    json.field("version", snapshot.version);
    json.objects("locations", item.locations, [&](const StockLevel& level) {
      write_levels(json.field("location", level.location), level.on_hand, level.reserved);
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
        // A charge authorises and captures in one step.
        .field("authorized", payment.captured)
        .field("captured", payment.captured)
        .field("refunded", payment.refunded)
        .field("decline_reason", payment.decline_reason)
        .field("created_at", payment.created_at)
        .field("version", snapshot.version);
  });
}

}  // namespace ordercast
