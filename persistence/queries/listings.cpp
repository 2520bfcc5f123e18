#include "persistence/queries/listings.hpp"

#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/queries/filtered_query.hpp"
#include "persistence/system/new_uuid.hpp"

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
  FilteredQuery query("SELECT id, version, state FROM orders");
  query.where("customer_id = ?", filter.customer_id);
  if (filter.status) query.where("status = ?", enum_name(*filter.status));
  query.where("reference = ?", filter.reference);
  query.where("id < ?", filter.before);
  // Ids sort by time, so they are the index. Each was drawn a moment before its order was placed,
  // so for those near an end of the period the state has to say on which side.
  const auto id_at = [](Time time) { return format_uuid(first_uuid_at(time)); };
  constexpr std::chrono::milliseconds id_precision(1);
  if (const auto& from = filter.from) {
    query.where("id >= ? AND (id >= ? OR (state::json ->> 'placed_at') COLLATE \"C\" >= ?)",
                id_at(*from - limits::request_time), id_at(*from + id_precision), from);
  }
  if (const auto& to = filter.to) {
    query.where("id < ? AND (id < ? OR (state::json ->> 'placed_at') COLLATE \"C\" < ?)",
                id_at(*to + id_precision), id_at(*to - limits::request_time), to);
  }
  return snapshots_in(query.run(database, "id DESC", limit), kind_of<Order>);
}

std::vector<Snapshot> list_inventory(Database& database, const std::optional<Sku>& after,
                                     std::size_t limit) {
  return snapshots_in(database.run(R"sql(
    SELECT id, version, state FROM inventory_items WHERE id > coalesce($1, '') ORDER BY id LIMIT $2
  )sql",
                                   after, limit),
                      kind_of<InventoryItem>);
}

std::optional<PaymentId> find_payment(Database& database, const Label& reference) {
  const Rows rows = database.run("SELECT id FROM payments WHERE reference = $1", reference);
  if (rows.empty()) return std::nullopt;
  return PaymentId(rows[0].text(0));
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
