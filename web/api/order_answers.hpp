#pragma once

#include "web/api/commands.hpp"
#include "web/api/views.hpp"

// What placing an order and changing one have in common.
namespace ordercast {

// Served as part of order_routes.
Routes order_change_routes(Core& core);

inline Quantity quantity_in(const Fields& line) {
  const auto quantity = line.integer("quantity", 1, limits::units_per_line);
  if (!quantity) line.refuse("quantity", "is required");
  return Quantity(*quantity);
}

inline Answer render_order(const Outcome& outcome) {
  return setback_or(201, [](const Snapshot& order) { return order_view(order); }, outcome);
}

inline Answer answer_to_rejection(const Order& order, const Rejection& rejection) {
  return answer_with(problem_for(rejection.reason)
                         .response({{"order_id", order.id.text()}, {"sku", rejection.sku.text()}}));
}

}  // namespace ordercast
