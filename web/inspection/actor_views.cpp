#include "web/inspection/actor_views.hpp"

#include <map>
#include <ranges>

#include "persistence/forms/json_tree.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/journal/parked_reactions.hpp"
#include "persistence/outbox/outbox.hpp"
#include "web/http/problem.hpp"

namespace ordercast {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

ActorKind& kind_in_path(Census& census, const HttpRequest& http) {
  ActorKind* kind = census.find_kind(*find_value(http.path, "kind"));
  if (kind == nullptr) throw not_found("kind of actor");
  return *kind;
}

Json moment_view(std::optional<Moment> moment) {
  if (!moment) return nullptr;
  return format_time(system_time() + duration_cast<Time::duration>(*moment - Moment::clock::now()));
}

// Finds out who sent messages from the events that they answer, as far as those are committed.
class Senders {
 public:
  Senders(Database& database, std::ranges::range auto&& labels) {
    std::vector<Position> causes;
    for (const MessageLabel& label : labels) {
      if (label.cause != 0) causes.push_back(label.cause);
    }
    if (causes.empty()) return;
    for (const SharedEvent& event : events_at(database, causes)) {
      ids_.emplace(event->position, event->aggregate_id);
    }
  }

  Json view(const MessageLabel& label) const {
    const auto id = ids_.find(label.cause);
    return {{"kind", label.sender != nullptr ? label.sender : "outside"},
            {"id", id != ids_.end() ? Json(id->second) : Json()}};
  }

 private:
  std::map<Position, std::string> ids_;
};

Json held_view(Database& database, const std::vector<MessageLabel>& held) {
  const Senders senders(database, held);
  Json view = Json::array();
  for (const MessageLabel& label : held) {
    view.push_back({{"message", label.message}, {"sender", senders.view(label)}});
  }
  return view;
}

// None if it is not stored. The actor may be stuck on the very lock that would stop this read.
std::optional<Json> stored_view(Database& database, const AggregateRef& aggregate) {
  std::vector<StoredState> stored;
  try {
    database.transaction([&] {
      database.run_script("SET LOCAL lock_timeout = '500ms'");
      stored = load_states(database, aggregate.kind, {aggregate.id});
    });
    if (stored.empty()) return std::nullopt;
    return Json{{"version", stored[0].version},
                {"state", state_view(stored[0].decode(aggregate.kind))}};
  } catch (const DatabaseError& error) {
    return Json{{"damage", std::string("It cannot be read now: ") + error.what()}};
  } catch (const std::exception& error) {
    return Json{{"version", stored.at(0).version}, {"damage", error.what()}};
  }
}

void add_aggregate(Json& view, Database& database, const AggregateRef& aggregate,
                   const ActorDetails& actor) {
  const std::optional<Json> stored = stored_view(database, aggregate);
  if (!stored && actor.summary.status == ActorStatus::stopped) throw not_found("actor");
  view.update(stored.value_or(Json{{"version", 0}}));
  // The actor was read first, so whatever it is ahead by was uncommitted a moment ago.
  if (actor.report.state && view["damage"].is_null() && actor.report.version > view["version"]) {
    const Snapshot ahead{actor.report.version,
                         std::static_pointer_cast<const State>(actor.report.state)};
    view["uncommitted"] = {{"version", ahead.version},
                           {"changes", changes_view(view["state"], state_view(ahead))}};
  }
  for (const ParkedReaction& parked : parked_reactions_of(database, aggregate)) {
    view["parked_reactions"].push_back(parked_view(parked));
  }
}

}  // namespace

ActorAddress::ActorAddress(Census& census, const HttpRequest& http)
    : kind(kind_in_path(census, http)), id(*find_value(http.path, "id")) {
  if (kind.role == ActorRole::aggregate) aggregate = {kind_named(kind.name).value(), id};
  if (aggregate ? !could_be_id(aggregate->kind, id) : !kind.find(id)) throw not_found("actor");
}

HttpResponse view_response(const Json& view) {
  return {200, view.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Json summary_view(const ActorKind& kind, const std::string& id, const ActorSummary& summary) {
  return {{"kind", kind.name},
          {"id", id},
          {"role", enum_name(kind.role)},
          {"status", enum_name(summary.status)},
          {"mailbox", summary.mailbox},
          {"rate", summary.rate},
          {"messages", summary.messages},
          {"busy_ms", Milliseconds(summary.busy).count()},
          {"restarts", summary.restarts},
          {"version", summary.version}};
}

Json actor_view(InspectionApi& api, Database& database, const ActorAddress& address) {
  const SharedProbe probe = address.kind.find(address.id);
  ActorDetails actor = probe ? probe->details() : ActorDetails();
  std::ranges::reverse(actor.recent);
  Json view = summary_view(address.kind, address.id, actor.summary);
  view.update({{"state", nullptr},
               {"damage", nullptr},
               {"uncommitted", nullptr},
               {"current_message", nullptr},
               {"last_error", nullptr},
               {"paused_until", moment_view(actor.paused_until)},
               {"traced_until", moment_view(actor.traced_until)},
               {"parked_reactions", Json::array()},
               {"actions", Json::array()}});
  if (actor.current_message != nullptr) {
    view["current_message"] = {
        {"message", actor.current_message},
        {"for_ms", Milliseconds(Moment::clock::now() - actor.busy_since).count()}};
  }
  if (const auto& error = actor.last_error) {
    view["last_error"] = {{"time", moment_view(error->at)}, {"text", error->text}};
  }
  for (const DebugAction action : api.watched.debugger.actions_for(address.kind, probe.get())) {
    view["actions"].push_back(enum_name(action));
  }
  if (address.aggregate) {
    add_aggregate(view, database, *address.aggregate, actor);
  } else {
    view["state"] = Json::object();
    for (const auto& [name, value] : actor.report.gauges) view["state"][name] = value;
  }
  view["recent_messages"] = messages_view(database, actor.recent);
  view["held_messages"] = held_view(database, actor.held);
  return view;
}

Json messages_view(Database& database, const std::vector<NumberedMessage>& messages) {
  std::vector<MessageLabel> labels;
  labels.reserve(messages.size());
  for (const NumberedMessage& message : messages) labels.push_back(message.handled.label);
  const Senders senders(database, labels);
  Json view = Json::array();
  for (const auto& [number, handled, detail] : messages) {
    view.push_back({{"number", number},
                    {"time", moment_view(handled.started)},
                    {"message", handled.label.message},
                    {"sender", senders.view(handled.label)},
                    {"duration_us", Milliseconds(handled.duration).count() * 1000},
                    {"outcome", handled.outcome},
                    {"version", handled.version},
                    {"detail", detail.empty() ? Json() : parse_json(detail)}});
  }
  return view;
}

Json parked_view(const ParkedReaction& parked) {
  return {{"id", parked.id},
          {"position", parked.reaction.position},
          {"handler", parked.reaction.handler},
          {"aggregate_type", name_of(parked.aggregate.kind)},
          {"aggregate_id", parked.aggregate.id},
          {"error", parked.error},
          {"parked_at", format_time(parked.parked_at)}};
}

}  // namespace ordercast
