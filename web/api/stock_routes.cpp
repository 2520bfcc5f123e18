#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/queries/listings.hpp"
#include "web/api/api.hpp"
#include "web/api/commands.hpp"
#include "web/api/views.hpp"
#include "web/http/page.hpp"

namespace ordercast {
namespace {

Sku sku_in_path(const HttpRequest& http) {
  const Json parameters = parameters_of(http.path);
  return Fields(parameters, {"sku"}).required<Sku>("sku");
}

Answer render_stock(const Outcome& outcome) {
  if (auto setback = setback_in(outcome)) return std::move(*setback);
  return {201, stock_view(outcome.subject)};
}

Request adjust_stock(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"delta", "set", "expected_on_hand", "location", "reason"});
  const Sku sku = sku_in_path(http);
  const Location location = fields.optional<Location>("location").value_or(default_location);
  const auto reason = fields.optional<Note>("reason");
  const auto delta = fields.integer("delta", -Quantity::most, Quantity::most);
  const auto count = fields.optional<Quantity>("set");
  const auto expected = fields.optional<Quantity>("expected_on_hand");
  if (delta && count) fields.refuse("set", "cannot be combined with delta");
  if (!delta && !count) fields.refuse("delta", "or set is required");
  if (delta && expected) fields.refuse("expected_on_hand", "goes with set, not with delta");
  return {.command = delta ? InventoryCommand(AdjustStock{sku, location, *delta, reason})
                           : CountStock{sku, location, *count, expected, reason},
          .render = render_stock};
}

HttpResponse get_stock_item(const HttpRequest& http, Database& database) {
  const Snapshot snapshot =
      load_snapshot(database, {kind_of<InventoryItem>, sku_in_path(http).text()});
  if (!snapshot.state) throw not_found("SKU");
  return {200, stock_view(snapshot)};
}

HttpResponse get_stock(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(
      list_inventory(database, hex_cursor_in<Sku>(query), limit + 1), limit, stock_view,
      [](const Snapshot& last) { return to_hex(last.as<InventoryItem>()->sku.text()); });
}

}  // namespace

Routes stock_routes(const Api& api) {
  return {
      {"POST", "/v1/stock/{sku}/adjustments", Scope::orders,
       command(api.core, KeyRule::optional, adjust_stock)},
      {"GET", "/v1/stock", Scope::read, blocking(api.pool, get_stock)},
      {"GET", "/v1/stock/{sku}", Scope::read, blocking(api.pool, get_stock_item)},
  };
}

}  // namespace ordercast
