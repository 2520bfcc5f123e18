#include "web/inbound/inbound_json.hpp"

#include <fmt/format.h>

#include "domain/webhooks/limits.hpp"
#include "persistence/inbound/forms.hpp"
#include "web/http/traceparent.hpp"

namespace ordercast {
namespace {

InboundFact read_fact(std::string_view type, const Json& data, const std::string& pointer) {
  if (type == "payment.settled") {
    const Fields fields(data, {"order_id", "currency", "amount"}, pointer);
    return PaymentSettled{fields.required<OrderId>("order_id"),
                          fields.required<Currency>("currency"), fields.required<Money>("amount")};
  }
  if (type == "payment.failed") {
    const Fields fields(data, {"order_id", "reason"}, pointer);
    return PaymentFailed{fields.required<OrderId>("order_id"), fields.optional<Note>("reason")};
  }
  if (type == "parcel.delivered") {
    return ParcelDelivered{Fields(data, {"order_id"}, pointer).required<OrderId>("order_id")};
  }
  if (type == "stock.received") {
    const Fields fields(data, {"sku", "location", "quantity"}, pointer);
    return StockReceived{fields.required<Sku>("sku"), fields.optional<Location>("location"),
                         fields.required<Quantity>("quantity")};
  }
  const Fields fields(data, {"sku", "location", "on_hand"}, pointer);
  return StockCounted{fields.required<Sku>("sku"), fields.optional<Location>("location"),
                      fields.required<Quantity>("on_hand")};
}

// CloudEvents compares sequences as text. Numbers are padded here, so that 10 follows 9.
std::string read_sequence(const Json& value) {
  constexpr std::size_t padded_digits = 40;
  const std::string text =
      value.is_number_unsigned() ? value.dump() : Label(string_in(value)).text();
  const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
  return is_number ? fmt::format("{:0>{}}", text, padded_digits) : text;
}

InboundEvent read_event(const Json& json, const InboundSource& source, SchemaGate& gate,
                        const std::string& pointer) {
  // CloudEvents lets a sender add any attribute.
  const Fields fields = Fields::open(json, pointer);
  if (fields.required<std::string>("specversion") != "1.0")
    fields.refuse("specversion", "must be 1.0");
  const auto type = fields.required<std::string>("type");
  if (!std::ranges::contains(source.event_types, type)) {
    const std::string detail =
        fmt::format("must be one of: {}", fmt::join(source.event_types, ", "));
    throw Problem(403, "type_not_allowed", "This source may not send that type.",
                  {{fields.pointer_to("type"), detail}});
  }
  const Json* data = fields.find("data");
  if (data == nullptr) fields.refuse("data", "is required");
  const auto traceparent = fields.optional<std::string>("traceparent");
  gate.check(type, *data, fields.pointer_to("data"));
  InboundEvent event{
      .source_name = source.name,
      .event_source = fields.required<Label>("source").text(),
      .event_id = fields.required<Label>("id").text(),
      .sequence = fields.read("sequence", read_sequence),
      .traceparent = traceparent && is_traceparent(*traceparent) ? traceparent : std::nullopt,
      .type = type};
  if (std::ranges::contains(inbound_types, type)) {
    event.fact = read_fact(type, *data, fields.pointer_to("data"));
    event.data = std::visit([](const auto& fact) { return json_text(fact); }, *event.fact);
  } else if (gate.has_schema(type)) {
    event.data = data->dump();
  } else {
    fields.refuse("type", "has no schema in /registry any more");
  }
  return event;
}

}  // namespace

std::vector<InboundEvent> read_inbound_events(const Json& body, const InboundSource& source,
                                              SchemaGate& gate) {
  if (!body.is_array()) return {read_event(body, source, gate, "")};
  if (body.size() > limits::inbound_batch) {
    throw invalid_field("", fmt::format("may hold at most {} events", limits::inbound_batch));
  }
  std::vector<InboundEvent> events;
  for (const Json& each : body)
    events.push_back(read_event(each, source, gate, '/' + std::to_string(events.size())));
  return events;
}

}  // namespace ordercast
