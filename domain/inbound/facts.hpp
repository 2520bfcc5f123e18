#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "domain/aggregates.hpp"

// What payment systems, carriers and warehouses can report, and what each report means here.
namespace ordercast {

struct PaymentSettled {
  OrderId order_id;
  Currency currency;
  Money amount;
};

struct PaymentFailed {
  OrderId order_id;
  std::optional<Note> reason;
};

struct ParcelDelivered {
  OrderId order_id;
};

struct StockReceived {
  Sku sku;
  std::optional<Location> location;
  Quantity quantity;
};

struct StockCounted {
  Sku sku;
  std::optional<Location> location;
  Quantity on_hand;
};

using InboundFact =
    std::variant<PaymentSettled, PaymentFailed, ParcelDelivered, StockReceived, StockCounted>;

// In the order of InboundFact's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<InboundFact>> inbound_types{
    "payment.settled", "payment.failed", "parcel.delivered", "stock.received", "stock.counted"};

// `unused_id` names the payment, if the fact is one.
Command command_for(const InboundFact& fact, const PaymentId& unused_id);

// Equal for facts about the same order, or the same SKU at the same location.
std::string subject_of(const InboundFact& fact);

// The types that make a fact stale, if one with a later sequence has been applied to its subject.
std::vector<std::string_view> types_that_overtake(const InboundFact& fact);

// An event of the user's own type has no effect here, and is only stored.
enum class InboundStatus { waiting, applied, stale, refused, dismissed, stored };

InboundStatus status_after(std::optional<Refusal> refusal);

}  // namespace ordercast
