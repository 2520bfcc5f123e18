#include <fmt/format.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/values/text.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/tables/built_in_tables.hpp"
#include "persistence/tables/json/row_json.hpp"
#include "web/http/page.hpp"
#include "web/tables/table_api.hpp"
#include "web/tables/table_fields.hpp"

namespace ordercast::tables {
namespace {

// The range, the cursor and the columns: what a body and a URL's query give alike.
Query query_with_key(const Schema& schema, ColumnValues key, const Fields& fields) {
  Query query{.key = std::move(key)};
  const auto end_in = [&](const Json& value) {
    return value_from_json(range_column(schema, query.key).type, value);
  };
  // A key that would scan is the first thing to say, as it decides what the range is on.
  path_of(schema, query);
  query.from = fields.read("from", end_in).value_or(Null());
  query.to = fields.read("to", end_in).value_or(Null());
  query.cursor = fields.optional<std::string>("cursor").value_or("");
  query.columns = names_in(fields, "columns", limits::selected_columns);
  return query;
}

Query query_in(const Schema& schema, const Fields& body) {
  ColumnValues key;
  if (const Json* given = body.find("key")) {
    key = within("key", [&] { return column_values_in(schema, *given); });
  }
  Query query = query_with_key(schema, std::move(key), body);
  query.reverse = body.optional<bool>("reverse").value_or(false);
  query.limit = body.integer("limit", 1, limits::page_items).value_or(query.limit);
  return query;
}

Json versions_view(const Schema& schema, const FoundRow& row) {
  Json view = Json::object();
  for (const Field& field : row.fields) {
    const Column& column = schema.column(field.column);
    place_in(view, column, field.qualifier)
        .push_back({{"value", value_to_json(column.type, field.value)},
                    {"write_time", format_time(field.written)},
                    {"expires_at", field.expires == never ? Json() : to_form(field.expires)}});
  }
  return view;
}

HttpResponse post_query(TableApi& api, const HttpRequest& http, Database& database) {
  const Table table = table_in_path(http, database);
  const Json body = parse_body(http.body);
  const Fields fields(body, {"key", "from", "to", "reverse", "columns", "versions", "limit",
                             "cursor", "consistency"});
  Query query = query_in(table.schema, fields);
  const auto versions = fields.integer("versions", 1, limits::cell_versions);
  query.versions = static_cast<int>(versions.value_or(1));
  const RowPage page = api.tables().query(database, table, query, consistency_in(fields));
  return {200, json_object([&](JsonWriter& json) {
            json.objects("data", page.rows, [&](const FoundRow& row) {
              write_row(json, table.schema, row);
              if (versions)
                json.field("_versions", RawJson(versions_view(table.schema, row).dump()));
            });
            json.field("next_cursor", page.next_cursor);
          })};
}

Json sum_view(ValueType type, const ColumnTotal& total) {
  if (type == ValueType::real) return static_cast<double>(total.real_sum);
  const auto narrow = static_cast<std::int64_t>(total.whole_sum);
  // A JSON number past 64 bits would be rounded by most readers.
  return narrow == total.whole_sum ? Json(narrow) : Json(fmt::format("{}", total.whole_sum));
}

Json totals_view(const Schema& schema, const BucketTotals& totals) {
  Json view{
      {"bucket", to_form(totals.bucket)}, {"count", totals.rows}, {"columns", Json::object()}};
  for (const auto& [cell, total] : totals.columns) {
    const Column& column = schema.column(cell.first);
    place_in(view["columns"], column, cell.second) = {
        {"count", total.count},
        {"sum", sum_view(column.type, total)},
        {"min", value_to_json(column.type, total.min)},
        {"max", value_to_json(column.type, total.max)}};
  }
  return view;
}

HttpResponse post_totals(TableApi& api, const HttpRequest& http, Database& database) {
  const Table table = table_in_path(http, database);
  const Json body = parse_body(http.body);
  const Fields fields(
      body, {"key", "from", "to", "reverse", "columns", "width", "limit", "cursor", "consistency"});
  const TotalsPage page =
      api.tables().totals(database, table, query_in(table.schema, fields),
                          choice_in<BucketWidth>(fields, "width"), consistency_in(fields));
  Json::array_t data;
  for (const BucketTotals& totals : page.buckets) data.push_back(totals_view(table.schema, totals));
  return list_response(data, to_form(page.next_cursor));
}

struct HistoryPage {
  std::string text;
  bool is_empty;
};

// A page of a built-in history, which shows every change that was answered before the request.
// Only while a rebuild or an outage has the table far behind is its `lag` above zero.
HistoryPage history_page(TableApi& api, Database& database, std::string_view name,
                         const HttpRequest& http, std::initializer_list<std::string_view> known) {
  const Table table = table_named(database, name);
  const Json path = parameters_of(http.path);
  const std::string& column = table.definition().partition_key[0];
  const Json parameters = parameters_of(http.query);
  const Fields fields(parameters, known);
  Query query = query_with_key(
      table.schema, {{column, Fields(path, {column}).required<Label>(column).text()}}, fields);
  query.limit = page_limit(fields);

  const auto lag = api.workers().catch_up(database, table);
  const RowPage page = api.tables().query(database, table, query);
  return {json_object([&](JsonWriter& json) {
            json.objects("data", page.rows,
                         [&](const FoundRow& row) { write_row(json, table.schema, row); });
            json.field("lag", lag).field("next_cursor", page.next_cursor);
          }),
          page.rows.empty()};
}

HttpResponse get_movements(TableApi& api, const HttpRequest& http, Database& database) {
  HistoryPage page =
      history_page(api, database, movements_by_sku, http, {"from", "to", "limit", "cursor"});
  if (page.is_empty &&
      !load_snapshot(database, {kind_of<InventoryItem>, *find_value(http.path, "sku")}).state) {
    throw not_found("SKU");
  }
  return {200, std::move(page.text)};
}

HttpResponse get_order_history(TableApi& api, const HttpRequest& http, Database& database) {
  return {200, history_page(api, database, orders_by_customer, http, {"limit", "cursor"}).text};
}

}  // namespace

Routes query_routes(TableApi& api) {
  return {
      {"POST", "/v1/tables/{name}/query", Scope::read, api.handler(post_query)},
      {"POST", "/v1/tables/{name}/totals", Scope::read, api.handler(post_totals)},
      {"GET", "/v1/stock/{sku}/movements", Scope::read, api.handler(get_movements)},
      {"GET", "/v1/customers/{customer_id}/orders", Scope::read, api.handler(get_order_history)},
  };
}

}  // namespace ordercast::tables
