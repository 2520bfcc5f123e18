#include "domain/inbound/facts.hpp"

namespace ordercast {
namespace {

template <class... Facts>
std::vector<std::string_view> names_of_facts() {
  return {inbound_types.at(boost::mp11::mp_find<InboundFact, Facts>::value)...};
}

}  // namespace

Command command_for(const InboundFact& fact, const PaymentId& unused_id) {
  return std::visit(
      Match{
          [&](const PaymentSettled& settled) -> Command {
            return ReportPayment{
                settled.order_id, unused_id, settled.currency, settled.amount, {.approved = true}};
          },
          [&](const PaymentFailed& failed) -> Command {
            return ReportPayment{.order_id = failed.order_id,
                                 .payment_id = unused_id,
                                 .outcome = {.approved = false, .decline_reason = failed.reason}};
          },
          [](const ParcelDelivered& parcel) -> Command { return DeliverOrder{parcel.order_id}; },
          [](const StockReceived& receipt) -> Command {
            return AdjustStock{receipt.sku, receipt.location.value_or(default_location),
                               receipt.quantity.count(), Note("received")};
          },
          [](const StockCounted& count) -> Command {
            return CountStock{count.sku, count.location.value_or(default_location), count.on_hand,
                              std::nullopt, Note("counted")};
          }},
      fact);
}

std::string subject_of(const InboundFact& fact) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.sku; }) {
          return each.sku.text() + '\t' + each.location.value_or(default_location).text();
        } else {
          return each.order_id.text();
        }
      },
      fact);
}

// Money that settled and a parcel that arrived stay true whatever came after, and receipts add up
// in any order; but a count includes all that was received before it.
std::vector<std::string_view> types_that_overtake(const InboundFact& fact) {
  return std::visit(
      Match{[](const PaymentFailed&) { return names_of_facts<PaymentSettled, PaymentFailed>(); },
            [](const StockReceived&) { return names_of_facts<StockCounted>(); },
            [](const StockCounted&) { return names_of_facts<StockReceived, StockCounted>(); },
            [](const auto&) { return names_of_facts<>(); }},
      fact);
}

InboundStatus status_after(std::optional<Refusal> refusal) {
  if (!refusal) return InboundStatus::applied;
  switch (*refusal) {
    case Refusal::order_not_confirmed:
    case Refusal::order_not_shipped:
    case Refusal::payment_in_progress:
      return InboundStatus::waiting;
    case Refusal::superseded:
    case Refusal::order_already_paid:
      return InboundStatus::stale;
    default:
      return InboundStatus::refused;
  }
}

}  // namespace ordercast
