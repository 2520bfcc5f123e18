#include "actors/core/step_trace.hpp"

#include "actors/core/timekeeper.hpp"
#include "domain/saga.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast {

MessageLabel label_of(const Step& step) {
  const auto name = []<class Leaf>(const Leaf&) { return message_name<Leaf>(); };
  MessageLabel label{step.command ? visit_leaf(name, *step.command) : "Look"};
  if (!step.cause) return label;
  label.cause = step.cause->position();
  label.sender = step.cause->is_deadline()
                     ? Timekeeper::name
                     : name_of(subscriptions()[step.cause->subscription].publisher).data();
  return label;
}

void note_in_turn(const Step& step, const std::vector<NewEvent>& events,
                  std::optional<Refusal> refusal) {
  Turn& turn = *Turn::current;
  if (refusal) turn.outcome = enum_name(*refusal);
  if (!turn.probe.is_traced()) return;
  turn.detail = json_object([&](JsonWriter& json) {
    json.field("correlation_id", step.flow->correlation_id);
    std::size_t bytes = 0;
    json.objects("events", events, [&](const NewEvent& event) {
      const std::string_view data = event.stored->payload;
      const bool fits = (bytes += data.size()) <= limits::trace_detail_bytes;
      json.field("type", event.stored->type).field("data", RawJson(fits ? data : "null"));
    });
  });
}

}  // namespace ordercast
