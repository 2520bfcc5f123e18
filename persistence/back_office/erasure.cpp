#include "persistence/back_office/erasure.hpp"

namespace ordercast {

Erasure erase_customer(Database& database, const CustomerId& customer_id) {
  const auto erase_from = [&](const std::string& table) {
    return database
        .run("WITH gone AS (DELETE FROM " + table + R"sql(
      WHERE order_id IN (SELECT id FROM orders WHERE customer_id = $1) RETURNING 1)
      SELECT count(*) FROM gone
    )sql",
             customer_id)[0]
        .integer(0);
  };
  Erasure erasure{};
  // Details first: a message that is being written holds a lock on them, and is then found.
  database.transaction([&] {
    erasure.orders = erase_from("order_details");
    erasure.messages = erase_from("notification_messages");
  });
  return erasure;
}

}  // namespace ordercast
