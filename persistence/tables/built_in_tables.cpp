#include "persistence/tables/built_in_tables.hpp"

namespace ordercast::tables {
namespace {

Feed order_feed(std::string type, std::vector<FedColumn> columns) {
  columns.insert(columns.begin(), {{"customer_id", "/data/customer_id"}, {"order_id", "/subject"}});
  return {.type = std::move(type), .columns = std::move(columns)};
}

// One row an order, to which each later step adds a cell. Order ids sort by time. Confirmation
// has no cell: an order is confirmed unless it is rejected, and placing one stays a single write.
TableDefinition order_history() {
  using enum ValueType;
  return {.name = std::string(orders_by_customer),
          .columns = {{"customer_id", text},
                      {"order_id", uuid},
                      {"placed_at", timestamp},
                      {"currency", text},
                      {"total", bigint},
                      {"reference", text},
                      {"rejected_at", timestamp},
                      {"rejection", text},
                      {"paid_at", timestamp},
                      {"shipped_at", timestamp},
                      {"delivered_at", timestamp},
                      {"returned_at", timestamp},
                      {"cancelled_at", timestamp},
                      {"expired_at", timestamp},
                      {"refunded", bigint}},
          .partition_key = {"customer_id"},
          .clustering = {{"order_id", Order::descending}},
          .feeds = {order_feed("order.placed", {{"placed_at", "/time"},
                                                {"currency", "/data/currency"},
                                                {"total", "/data/total"},
                                                {"reference", "/data/reference"}}),
                    order_feed("order.rejected",
                               {{"rejected_at", "/time"}, {"rejection", "/data/reason"}}),
                    order_feed("order.paid", {{"paid_at", "/time"}}),
                    order_feed("order.shipped", {{"shipped_at", "/time"}}),
                    order_feed("order.delivered", {{"delivered_at", "/time"}}),
                    order_feed("order.returned", {{"returned_at", "/time"}}),
                    order_feed("order.amended", {{"total", "/data/total"}}),
                    order_feed("order.cancelled", {{"cancelled_at", "/time"}}),
                    order_feed("order.expired", {{"expired_at", "/time"}}),
                    order_feed("order.refunded", {{"refunded", "/data/refunded"}}),
                    order_feed("order.refund_reversed", {{"refunded", "/data/refunded"}})}};
}

Feed movement_feed(std::string type, const std::vector<std::string>& own_fields) {
  Feed feed{.type = std::move(type),
            .columns = {{"sku", "/subject"},
                        {"time", "/time"},
                        {"sequence", "/sequence"},
                        {"type", "/type"},
                        {"location", "/data/location"},
                        {"on_hand", "/data/on_hand"},
                        {"reserved", "/data/reserved"}}};
  for (const std::string& field : own_fields) feed.columns.push_back({field, "/data/" + field});
  return feed;
}

TableDefinition stock_movements() {
  using enum ValueType;
  return {.name = std::string(movements_by_sku),
          .columns = {{"sku", text},
                      {"time", timestamp},
                      {"sequence", bigint},
                      {"type", text},
                      {"location", text},
                      {"on_hand", bigint},
                      {"reserved", bigint},
                      {"order_id", uuid},
                      {"quantity", bigint},
                      {"uncounted", bigint},
                      {"delta", bigint},
                      {"other_location", text},
                      {"reason", text}},
          .partition_key = {"sku"},
          .bucket = Bucketing{"time", BucketWidth::week},
          .clustering = {{"time", Order::descending}, {"sequence", Order::descending}},
          .feeds = {movement_feed("stock.adjusted", {"delta", "uncounted", "reason"}),
                    movement_feed("stock.reserved", {"order_id", "quantity"}),
                    movement_feed("stock.released", {"order_id", "quantity"}),
                    movement_feed("stock.shipped", {"order_id", "quantity", "uncounted"}),
                    movement_feed("stock.returned", {"order_id", "quantity"}),
                    movement_feed("stock.transferred",
                                  {"delta", "uncounted", "other_location", "reason"})}};
}

}  // namespace

std::vector<TableDefinition> built_in_histories() {
  return {order_history(), stock_movements()};
}

}  // namespace ordercast::tables
