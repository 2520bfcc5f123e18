#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/queries/listings.hpp"
#include "web/api/api.hpp"
#include "web/api/commands.hpp"
#include "web/api/views.hpp"
#include "web/http/page.hpp"
#include "web/spreadsheets/csv.hpp"

namespace ordercast {
namespace {

Sku sku_in_path(const HttpRequest& http) {
  const Json parameters = parameters_of(http.path);
  return Fields(parameters, {"sku"}).required<Sku>("sku");
}

Answer render_stock(const Outcome& outcome) {
  return setback_or(201, stock_view, outcome);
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

Request transfer_stock(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"from", "to", "quantity", "reason"});
  const TransferStock transfer{
      sku_in_path(http), fields.required<Location>("from"), fields.required<Location>("to"),
      fields.required<Quantity>("quantity"), fields.optional<Note>("reason")};
  if (transfer.from == transfer.to) fields.refuse("to", "must differ from `from`");
  if (transfer.quantity.is_zero()) fields.refuse("quantity", "must be at least 1");
  return {.command = transfer, .render = render_stock};
}

Request configure_stock(const HttpRequest& http, const Json& body) {
  const Fields fields(body, {"backorder_limit", "low_stock_threshold", "location_priority"});
  ConfigureStock configure{
      sku_in_path(http),
      {fields.optional<Quantity>("backorder_limit").value_or(Quantity()),
       fields.optional<Quantity>("low_stock_threshold")},
      fields.items("location_priority", 0, limits::locations_per_sku, value_in<Location>)
          .value_or(std::vector<Location>())};
  return {.command = std::move(configure),
          .render = [](const Outcome& outcome) { return setback_or(200, stock_view, outcome); }};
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

// One row for each SKU and location, in the form that an import reads.
HttpResponse export_stock(const HttpRequest&, Database& database) {
  CsvWriter file("sku,on_hand,location,reserved,available");
  std::optional<Sku> last;
  for (std::size_t found = limits::page_items; found == limits::page_items;) {
    const std::vector<Snapshot> page = list_inventory(database, last, limits::page_items);
    for (const Snapshot& snapshot : page) {
      const InventoryItem& item = *snapshot.as<InventoryItem>();
      for (const StockLevel& level : item.locations) {
        file.row(item.sku.text(), level.on_hand.count(), level.location.text(),
                 level.reserved.count(), level.available().count());
      }
      last = item.sku;
    }
    found = page.size();
  }
  return std::move(file).download("stock.csv");
}

}  // namespace

Routes stock_routes(const Api& api) {
  return {
      {"POST", "/v1/stock/{sku}/adjustments", Scope::orders,
       command(api.core, KeyRule::optional, adjust_stock)},
      {"POST", "/v1/stock/{sku}/transfers", Scope::orders,
       command(api.core, KeyRule::optional, transfer_stock)},
      {"PUT", "/v1/stock/{sku}/policy", Scope::orders,
       command(api.core, KeyRule::optional, configure_stock)},
      {"GET", "/v1/stock", Scope::read, blocking(api.pool, get_stock)},
      {"GET", "/v1/stock.csv", Scope::read, blocking(api.pool, export_stock)},
      {"GET", "/v1/stock/{sku}", Scope::read, blocking(api.pool, get_stock_item)},
  };
}

}  // namespace ordercast
