#include "persistence/forms/descriptions.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/queries/listings.hpp"
#include "persistence/system/new_uuid.hpp"
#include "web/api/api.hpp"
#include "web/api/commands.hpp"
#include "web/api/order_answers.hpp"
#include "web/api/views.hpp"
#include "web/http/page.hpp"

namespace ordercast {
namespace {

PricedLine read_line(const Json& json, int index) {
  const std::string pointer = "/lines/" + std::to_string(index);
  const Fields fields(json, {"sku", "quantity", "unit_price", "discount", "tax"}, pointer);
  const Quantity quantity = quantity_in(fields);
  PricedLine line{.id = index + 1,
                  .sku = fields.required<Sku>("sku"),
                  .quantity = quantity,
                  .unit_price = fields.required<Money>("unit_price"),
                  .discount = fields.optional<Money>("discount").value_or(Money()),
                  .tax = fields.optional<Money>("tax").value_or(Money())};
  try {
    if (line.discount > line.unit_price.times(quantity.count())) {
      fields.refuse("discount", "must not exceed quantity times unit_price");
    }
  } catch (const InvalidValue& error) {
    fields.refuse("unit_price", std::string("times quantity ") + error.what());
  }
  return line;
}

std::vector<PricedLine> read_lines(const Fields& order, Money shipping_amount) {
  const Json* items = order.array("lines", 1, limits::lines_per_order);
  if (items == nullptr) order.refuse("lines", "is required");
  std::vector<PricedLine> lines;
  for (const Json& item : *items) lines.push_back(read_line(item, int(lines.size())));
  try {
    total_of(lines, shipping_amount);
  } catch (const InvalidValue& error) {
    order.refuse("lines", std::string("add up to a total that ") + error.what());
  }
  return lines;
}

Answer render_placement(const Outcome& outcome) {
  const auto* order = outcome.subject.as<Order>();
  if (order != nullptr && order->status == OrderStatus::pending) return held_up();
  if (order != nullptr && order->rejection) return answer_to_rejection(*order, *order->rejection);
  return render_order(outcome);
}

Request place_order(const HttpRequest&, const Json& body) {
  const Fields fields(body, {"customer_id", "currency", "lines", "hold_seconds", "reference",
                             "contact", "shipping_address", "shipping_amount", "metadata"});
  const OrderId id(new_uuid());
  const Money shipping_amount = fields.optional<Money>("shipping_amount").value_or(Money());
  const auto hold_seconds = fields.integer("hold_seconds", 1, limits::longest_hold.count());
  Request request{.command = PlaceOrder{.order_id = id,
                                        .customer_id = fields.required<CustomerId>("customer_id"),
                                        .currency = fields.required<Currency>("currency"),
                                        .lines = read_lines(fields, shipping_amount),
                                        .shipping_amount = shipping_amount,
                                        .hold = std::chrono::seconds(
                                            hold_seconds.value_or(limits::default_hold.count())),
                                        .reference = fields.optional<Label>("reference"),
                                        .metadata = fields.optional<Document>("metadata")},
                  .render = render_placement};
  OrderDetails details{id, fields.optional<Document>("contact"),
                       fields.optional<Document>("shipping_address")};
  if (details.contact || details.shipping_address) request.details = std::move(details);
  return request;
}

HttpResponse get_order(const HttpRequest& http, Database& database) {
  const OrderId id(id_in_path(http, "order"));
  const Snapshot snapshot = load_snapshot(database, {kind_of<Order>, id.text()});
  if (!snapshot.state) throw not_found("order");
  // A key that may only read does not get to see who the customer is.
  if (http.scope == Scope::read) return {200, order_view(snapshot)};
  const std::vector<OrderDetails> details = load_order_details(database, {id});
  return {200, order_view(snapshot, details.empty() ? nullptr : details.data())};
}

HttpResponse get_orders(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters,
                     {"customer_id", "status", "reference", "from", "to", "cursor", "limit"});
  const OrderFilter filter{query.optional<CustomerId>("customer_id"),
                           query.optional<OrderStatus>("status"),
                           query.optional<Label>("reference"),
                           query.optional<OrderId>("cursor"),
                           query.optional<Time>("from"),
                           query.optional<Time>("to")};
  const std::size_t limit = page_limit(query);
  return page_response(
      list_orders(database, filter, limit + 1), limit,
      [](const Snapshot& order) { return order_view(order); },
      [](const Snapshot& last) { return last.as<Order>()->id.text(); });
}

}  // namespace

Routes order_routes(const Api& api) {
  Routes routes{
      {"POST", "/v1/orders", Scope::orders, command(api.core, KeyRule::required, place_order)},
      {"GET", "/v1/orders", Scope::read, blocking(api.pool, get_orders)},
      {"GET", "/v1/orders/{id}", Scope::read, blocking(api.pool, get_order)},
  };
  std::ranges::move(order_change_routes(api.core), std::back_inserter(routes));
  return routes;
}

}  // namespace ordercast
