#include "web/api/views.hpp"

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"

namespace ordercast {
namespace {

class View {
 public:
  template <class Value>
  View& with(const char* name, const Value& value) {
    return with(name, to_form(value));
  }
  View& with(const char* name, Json value) {
    members_.emplace(name, std::move(value));
    return *this;
  }
  // With the levels of a location or of a whole item.
  View& with_levels(Quantity on_hand, Quantity reserved) {
    return with("on_hand", on_hand)
        .with("reserved", reserved)
        .with("available", on_hand.beyond(reserved))
        .with("shortfall", reserved.beyond(on_hand));
  }
  Json json() { return std::move(members_); }

 private:
  Json::object_t members_;
};

}  // namespace

Json order_view(const Snapshot& snapshot) {
  const auto& order = std::get<Order>(*snapshot.state);
  Json lines = Json::array();
  for (const PricedLine& line : order.lines) {
    lines.push_back(to_form(line));
    lines.back().update(to_form(order.progress.at(line.id - 1)));
  }
  View view;
  view.with("id", order.id)
      .with("version", snapshot.version)
      .with("status", order.status)
      .with("payment_status", order.payment_status)
      .with("payment_id", order.payment_id)
      .with("customer_id", order.customer_id)
      .with("reference", order.reference)
      .with("currency", order.currency)
      .with("lines", std::move(lines))
      .with("shipping_amount", order.shipping_amount)
      .with("total", order.total)
      .with("refunded", order.refunded)
      .with("placed_at", order.placed_at)
      .with("expires_at", order.expires_at);
  if (order.metadata) view.with("metadata", order.metadata);
  if (order.rejection) view.with("rejection", order.rejection);
  return view.json();
}

Json stock_view(const Snapshot& snapshot) {
  const auto& item = std::get<InventoryItem>(*snapshot.state);
  Json locations = Json::array();
  for (const StockLevel& level : item.locations) {
    locations.push_back(
        View().with("location", level.location).with_levels(level.on_hand, level.reserved).json());
  }
  return View()
      .with("sku", item.sku)
      .with("version", snapshot.version)
      .with_levels(item.on_hand(), item.reserved())
      .with("locations", std::move(locations))
      .json();
}

Json payment_view(const Snapshot& snapshot) {
  const auto& payment = std::get<Payment>(*snapshot.state);
  return View()
      .with("id", payment.id)
      .with("version", snapshot.version)
      .with("order_id", payment.order_id)
      .with("status", payment.status)
      .with("provider", payment.provider)
      .with("payment_method", payment.payment_method)
      .with("currency", payment.currency)
      .with("amount", payment.amount)
      // A charge authorises and captures in one step.
      .with("authorized", payment.captured)
      .with("captured", payment.captured)
      .with("refunded", payment.refunded)
      .with("decline_reason", payment.decline_reason)
      .with("created_at", payment.created_at)
      .json();
}

}  // namespace ordercast
