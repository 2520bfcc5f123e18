#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_form.hpp"
#include "web/http/problem.hpp"

namespace ordercast {
namespace {

const char* wording_of(Refusal refusal) {
  switch (refusal) {
    case Refusal::not_found:
      return "Nothing has that id.";
    case Refusal::superseded:
      return "This has already happened, or later events have overtaken it.";
    case Refusal::out_of_stock:
      return "Too few units of this SKU are available. Nothing is held.";
    case Refusal::unknown_sku:
      return "This SKU has no stock record. Its first adjustment makes one.";
    case Refusal::on_hand_changed:
      return "The stock is not at expected_on_hand. Read it and count again.";
    case Refusal::on_hand_out_of_range:
      return "This would take on_hand below zero or above its limit.";
    case Refusal::too_many_locations:
      return "This SKU is at as many locations as it may have.";
    case Refusal::order_not_confirmed:
      return "The order's stock is not held yet. Try again.";
    case Refusal::order_closed:
      return "The order was rejected or cancelled, or its hold has run out.";
    case Refusal::order_not_paid:
      return "The order must be paid before it ships.";
    case Refusal::order_not_shipped:
      return "The order has not shipped.";
    case Refusal::order_already_paid:
      return "The order has already been paid.";
    case Refusal::order_already_shipped:
      return "The order has already shipped.";
    case Refusal::payment_in_progress:
      return "Another payment of this order awaits its provider.";
    case Refusal::amount_mismatch:
      return "The amount and currency must be the order's total.";
    case Refusal::refund_exceeds_capture:
      return "More would be refunded than was captured.";
  }
  return "";
}

}  // namespace

Problem problem_for(Refusal refusal) {
  return {refusal == Refusal::not_found ? 404 : 409, enum_name(refusal), wording_of(refusal)};
}

}  // namespace ordercast
