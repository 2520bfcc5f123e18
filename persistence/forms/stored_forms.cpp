#include "persistence/forms/stored_forms.hpp"

#include <fmt/core.h>

#include "persistence/contracts/shipped.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/json_writer.hpp"

namespace ordercast {

std::string encode_state(const State& state) {
  return std::visit([](const auto& aggregate) { return json_text(aggregate); }, state);
}

State decode_state(Kind kind, std::string_view text) {
  return with_kind(kind, [&]<class Aggregate>(std::type_identity<Aggregate>) -> State {
    return from_json_text<Aggregate>(text);
  });
}

std::string encode_event(const Event& event) {
  return visit_leaf([](const auto& fact) { return json_text(fact); }, event);
}

Event decode_event(std::string_view type, int schema_version, std::string_view payload) {
  std::optional<Event> event;
  for_each_event_type([&]<class Fact>(std::type_identity<Fact>) {
    if (event_type<Fact>.name != type || schema_version > event_type<Fact>.schema_version) return;
    event =
        schema_version == event_type<Fact>.schema_version
            ? from_json_text<Fact>(payload)
            : from_json_text<Fact>(schemas::upgraded(std::string(type), schema_version, payload));
  });
  if (!event) throw std::runtime_error(fmt::format("no event {} v{}", type, schema_version));
  return std::move(*event);
}

}  // namespace ordercast
