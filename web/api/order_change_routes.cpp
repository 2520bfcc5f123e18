#include <set>

#include "web/api/order_answers.hpp"

namespace ordercast {
namespace {

OrderId order_in_path(const HttpRequest& http) {
  return OrderId(id_in_path(http, "order"));
}

// Calls `take` with the fields, line_id and quantity of each item of `lines`.
void for_each_line(const Fields& request, std::initializer_list<std::string_view> known,
                   const std::function<void(const Fields&, LineUnits)>& take) {
  const Json* items = request.array("lines", 1, limits::lines_per_order);
  if (items == nullptr) return;
  std::set<std::int64_t> named;
  for (const Json& item : *items) {
    const Fields line(item, known, "/lines/" + std::to_string(named.size()));
    const auto id = line.integer("line_id", 1, limits::lines_per_order);
    if (!id) line.refuse("line_id", "is required");
    if (!named.insert(*id).second) line.refuse("line_id", "must name each line only once");
    take(line, {int(*id), quantity_in(line)});
  }
}

Selection selection_in(const Fields& request) {
  Selection selection;
  for_each_line(request, {"line_id", "quantity"},
                [&](const Fields&, LineUnits units) { selection.push_back(units); });
  return selection;
}

Answer render_amendment(const Outcome& outcome) {
  if (auto setback = setback_in(outcome)) return std::move(*setback);
  const Order& order = *outcome.subject.as<Order>();
  if (order.amendment) return held_up();
  if (order.has_ended()) return answer_with(problem_for(Refusal::order_closed).response());
  if (order.amendment_rejection) return answer_to_rejection(order, *order.amendment_rejection);
  return render_order(outcome);
}

Request amend_order(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"lines", "shipping_amount"});
  AmendOrder amend{order_in_path(http), {}, fields.optional<Money>("shipping_amount")};
  for_each_line(
      fields, {"line_id", "quantity", "discount", "tax"}, [&](const Fields& line, LineUnits units) {
        amend.lines.push_back({units.line_id, units.quantity, line.optional<Money>("discount"),
                               line.optional<Money>("tax")});
      });
  if (amend.lines.empty() && !amend.shipping_amount) {
    fields.refuse("lines", "or shipping_amount is required");
  }
  return {.command = std::move(amend), .render = render_amendment};
}

Request change_address(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"shipping_address", "contact"});
  const OrderDetails details{order_in_path(http), fields.optional<Document>("contact"),
                             fields.optional<Document>("shipping_address")};
  if (!details.contact && !details.shipping_address) {
    fields.refuse("shipping_address", "or contact is required");
  }
  return {.command = ChangeDetails{details.order_id}, .details = details, .render = render_order};
}

Request extend_hold(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"hold_seconds"});
  const auto seconds = fields.integer("hold_seconds", 1, limits::longest_hold.count());
  return {
      .command = ExtendHold{order_in_path(http),
                            std::chrono::seconds(seconds.value_or(limits::default_hold.count()))},
      .render = render_order};
}

Request ship_order(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"carrier", "tracking_number", "lines", "location"});
  return {.command = ShipOrder{order_in_path(http), fields.optional<Label>("carrier"),
                               fields.optional<Label>("tracking_number"), selection_in(fields),
                               fields.optional<Location>("location")},
          .render = render_order};
}

Request deliver_order(const HttpRequest& http, const Json& body) {
  const Fields none(body, {});
  return {.command = DeliverOrder{order_in_path(http)}, .render = render_order};
}

Request cancel_order(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"reason", "lines"});
  return {.command = CancelOrder{order_in_path(http), fields.optional<Note>("reason"),
                                 selection_in(fields)},
          .render = render_order};
}

// Neither stock nor money moves unless the request says so.
Request return_order(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"lines", "restock", "refund", "location", "reason"});
  ReturnOrder back{order_in_path(http),
                   selection_in(fields),
                   fields.optional<bool>("restock").value_or(false),
                   fields.optional<bool>("refund").value_or(false),
                   fields.optional<Location>("location"),
                   fields.optional<Note>("reason")};
  if (back.location && !back.restock) fields.refuse("location", "goes with restock");
  return {.command = std::move(back), .render = render_order};
}

}  // namespace

Routes order_change_routes(Core& core) {
  const auto post = [&](std::string_view path, auto read) {
    return Route{"POST", path, Scope::orders, command(core, KeyRule::optional, read)};
  };
  return {
      post("/v1/orders/{id}/amendments", amend_order),
      post("/v1/orders/{id}/address-changes", change_address),
      post("/v1/orders/{id}/hold-extensions", extend_hold),
      post("/v1/orders/{id}/shipments", ship_order),
      post("/v1/orders/{id}/deliveries", deliver_order),
      post("/v1/orders/{id}/cancellations", cancel_order),
      post("/v1/orders/{id}/returns", return_order),
  };
}

}  // namespace ordercast
