#pragma once

#include <string_view>

// The name of each domain event in the outbox, and whether it is also an integration event.
// A published event's stored form must fit its contract in persistence/contracts.
namespace ordercast {

enum class Audience { internal, published };

struct EventType {
  std::string_view name;
  Audience audience = Audience::internal;
  // The contract's major version.
  int schema_version = 1;
};

// An event that is missing from its aggregate's file in aggregates/ does not compile.
template <class Fact>
constexpr EventType event_type = Fact::has_no_event_type;

}  // namespace ordercast
