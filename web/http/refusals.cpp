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
      return "Too few units of this SKU are available. This request holds nothing.";
    case Refusal::unknown_sku:
      return "This SKU has no stock record. Its first adjustment makes one.";
    case Refusal::on_hand_changed:
      return "The stock is not at expected_on_hand. Read it and count again.";
    case Refusal::on_hand_out_of_range:
      return "This would take on_hand below zero or above its limit.";
    case Refusal::too_many_locations:
      return "This SKU is at as many locations as it may have.";
    case Refusal::too_few_to_transfer:
      return "Too few units are available at that location. Reserved ones cannot be moved.";
    case Refusal::order_not_confirmed:
      return "The order's stock is not held yet. Try again.";
    case Refusal::order_closed:
      return "The order was rejected or cancelled, or its hold has run out.";
    case Refusal::order_not_paid:
      return "The order must be paid before it ships.";
    case Refusal::order_not_shipped:
      return "The order, or part of it, has not shipped.";
    case Refusal::order_already_paid:
      return "The order has already been paid.";
    case Refusal::order_already_shipped:
      return "The order has already shipped.";
    case Refusal::payment_in_progress:
      return "A payment of this order awaits its provider.";
    case Refusal::unknown_line:
      return "The order has no line with that line_id.";
    case Refusal::quantity_exceeded:
      return "A line has too few units left for this. Read the order for each line's counts.";
    case Refusal::total_out_of_range:
      return "A discount would exceed its line's price, or the total its limit.";
    case Refusal::amount_mismatch:
      return "The amount and currency must be the order's total.";
    case Refusal::refund_exceeds_capture:
      return "More would be refunded than was captured, counting refunds under way.";
    case Refusal::payment_not_authorized:
      return "The payment holds no open authorisation.";
    case Refusal::authorization_lapsed:
      return "The authorisation has lapsed. The order must be paid again.";
    case Refusal::capture_exceeds_authorization:
      return "More would be captured than was authorised and is still due.";
  }
  return "";
}

}  // namespace

Problem problem_for(Refusal refusal) {
  return {refusal == Refusal::not_found ? 404 : 409, enum_name(refusal), wording_of(refusal)};
}

}  // namespace ordercast
