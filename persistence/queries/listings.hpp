#pragma once

#include <optional>
#include <vector>

#include "persistence/database/database.hpp"
#include "persistence/journal/batch.hpp"

// Reads of committed orders, stock and payments.
namespace ordercast {

struct OrderFilter {
  std::optional<CustomerId> customer_id;
  std::optional<OrderStatus> status;
  std::optional<Label> reference;
  std::optional<OrderId> before;
  // When it was placed: `from` is inclusive and `to` exclusive.
  std::optional<Time> from;
  std::optional<Time> to;
};

// Newest first.
std::vector<Snapshot> list_orders(Database& database, const OrderFilter& filter, std::size_t limit);

// In the byte order of their SKUs.
std::vector<Snapshot> list_inventory(Database& database, const std::optional<Sku>& after,
                                     std::size_t limit);

// The payment that its provider knows by this name.
std::optional<PaymentId> find_payment(Database& database, const Label& reference);

// For those of the orders that have any, in no particular order.
std::vector<OrderDetails> load_order_details(Database& database,
                                             const std::vector<OrderId>& orders);

}  // namespace ordercast
