#pragma once

namespace ordercast {

// Every way in which a business rule can say no. web/http/refusals.cpp words each of them.
enum class Refusal {
  not_found,
  // The command's effect is already there, or events have overtaken it.
  superseded,

  out_of_stock,
  unknown_sku,
  on_hand_changed,
  on_hand_out_of_range,
  too_many_locations,
  too_few_to_transfer,

  order_not_confirmed,
  order_closed,
  order_not_paid,
  order_not_shipped,
  order_already_paid,
  order_already_shipped,
  payment_in_progress,
  unknown_line,
  quantity_exceeded,
  total_out_of_range,

  amount_mismatch,
  refund_exceeds_capture,
  payment_not_authorized,
  authorization_lapsed,
  capture_exceeds_authorization,
};

}  // namespace ordercast
