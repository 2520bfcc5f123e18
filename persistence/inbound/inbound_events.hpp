#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/inbound/facts.hpp"
#include "persistence/database/database.hpp"

// The inbox: events from outside are stored first, and applied from here.
namespace ordercast {

struct InboundEvent {
  std::string source_name;
  // The CloudEvents `source` and `id`, which together identify it.
  std::string event_source;
  std::string event_id;
  // In a form that compares as text.
  std::optional<std::string> sequence;
  std::optional<std::string> traceparent;
  std::string type;
  // JSON.
  std::string data;
  // None for a type of the user's own.
  std::optional<InboundFact> fact;
};

struct InboundRecord {
  std::int64_t id;
  InboundEvent event;
  InboundStatus status;
  std::optional<std::string> reason;
  Time received_at;
};

// For each event, the id of its new row, or none if it is a duplicate.
std::vector<std::optional<std::int64_t>> store_inbound(Database& database,
                                                       const std::vector<InboundEvent>& events,
                                                       Time now);

// Waiting events whose time has come; those of one batch are in its order.
std::vector<InboundRecord> due_inbound(Database& database, Time now, std::size_t limit);
std::vector<InboundRecord> find_inbound(Database& database, const std::vector<std::int64_t>& ids);
// Newest first.
std::vector<InboundRecord> list_inbound(Database& database, const std::string& source_name,
                                        std::optional<InboundStatus> status, std::int64_t before,
                                        std::size_t limit);

// True if an event with a later sequence has been applied that makes this one stale.
bool is_overtaken(Database& database, const InboundEvent& event);

struct InboundOutcome {
  std::int64_t id;
  InboundStatus status;
  std::optional<std::string> reason;
  Time retry_at;
};
void save_inbound_outcomes(Database& database, const std::vector<InboundOutcome>& outcomes);

// Notes that a person has dealt with a refused event. False if there is none with that id.
bool dismiss_inbound(Database& database, const std::string& source_name, std::int64_t id);

}  // namespace ordercast
