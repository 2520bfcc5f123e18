#include "persistence/queries/listings.hpp"

#include <fmt/core.h>

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/journal/aggregate_tables.hpp"

namespace ordercast {
namespace {

std::vector<Snapshot> snapshots_in(Rows rows, Kind kind) {
  std::vector<Snapshot> snapshots;
  for (const StoredState& state : states_in(std::move(rows))) {
    snapshots.push_back(state.decode(kind));
  }
  return snapshots;
}

std::optional<Document> document_in(Row& row, std::size_t column) {
  if (row.is_null(column)) return std::nullopt;
  return Document(row.take(column));
}

}  // namespace

std::vector<Snapshot> list_orders(Database& database, const OrderFilter& filter,
                                  std::size_t limit) {
  std::string sql = "SELECT id, version, state FROM orders WHERE true";
  std::vector<Parameter> parameters{to_parameter(limit)};
  const auto require = [&](std::string_view condition, const auto& value) {
    parameters.push_back(to_parameter(value));
    sql += fmt::format(" AND {} ${}", condition, parameters.size());
  };
  if (filter.customer_id) require("customer_id =", *filter.customer_id);
  if (filter.status) require("status =", enum_name(*filter.status));
  if (filter.reference) require("reference =", *filter.reference);
  if (filter.before) require("id <", *filter.before);
  return snapshots_in(database.run_with(sql + " ORDER BY id DESC LIMIT $1", std::move(parameters)),
                      kind_of<Order>);
}

std::vector<Snapshot> list_inventory(Database& database, const std::optional<Sku>& after,
                                     std::size_t limit) {
  return snapshots_in(database.run(R"sql(
    SELECT id, version, state FROM inventory_items WHERE id > coalesce($1, '') ORDER BY id LIMIT $2
  )sql",
                                   after, limit),
                      kind_of<InventoryItem>);
}

std::vector<OrderDetails> load_order_details(Database& database,
                                             const std::vector<OrderId>& orders) {
  std::vector<OrderDetails> details;
  for (Row& row : database.run(R"sql(
    SELECT order_id, contact, shipping_address FROM order_details WHERE order_id = ANY($1::uuid[])
  )sql",
                               SqlArray::of(orders))) {
    details.push_back({OrderId(row.text(0)), document_in(row, 1), document_in(row, 2)});
  }
  return details;
}

}  // namespace ordercast
