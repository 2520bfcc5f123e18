#include "web/events/event_routes.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/outbox/outbox.hpp"
#include "persistence/outbox/retention.hpp"
#include "persistence/registry/event_contracts.hpp"
#include "web/events/cloud_event.hpp"
#include "web/events/type_patterns.hpp"
#include "web/http/page.hpp"

namespace ordercast {
namespace {

std::vector<std::string> types_in(const Fields& query) {
  const auto read_patterns = [](const Json& value) {
    std::vector<std::string> patterns;
    boost::split(patterns, string_in(value), boost::is_any_of(","));
    for (const std::string& pattern : patterns) require_type_pattern(pattern);
    return patterns;
  };
  return published_types_matching(
      query.read("type", read_patterns).value_or(std::vector<std::string>{"*"}));
}

// A reader that says nothing gets the oldest major versions, so that a new one cannot break it.
EventShapes shapes_in(const Fields& query, Database& database) {
  const std::int64_t major = query.digits("major", 1, INT32_MAX).value_or(1);
  return schemas::EventContracts(database).shapes_for(int(major));
}

Position position_up_to(Position head, const Fields& query, Database& database) {
  const Horizon horizon = retention_horizon(database);
  const Position position = number_cursor_in(query).value_or(std::min(horizon.position, head));
  if (position < horizon.position) throw EventsRemoved(horizon);
  if (position > head) query.refuse("cursor", "is past the newest event");
  return position;
}

HttpResponse get_events(const HttpRequest& http, Database& database, std::string_view source) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"type", "cursor", "limit", "major"});
  const std::size_t limit = page_limit(query);
  const EventShapes shapes = shapes_in(query, database);
  const Position head = outbox_head(database);
  const Position after = position_up_to(head, query, database);
  // Types are not indexed, so the search for a rare one is spread over several pages.
  constexpr Position most_events_searched = 1'000'000;
  const Position through = std::min(head, after + most_events_searched);
  const SharedEvents events = as_shown_to(
      http.scope, database, events_of_types(database, types_in(query), after, through, limit));
  return list_response(
      events, [&](const SharedEvent& event) { return listed_event(*event, source, shapes); },
      std::to_string(events.size() == limit ? events.back()->position : through));
}

HttpResponse get_order_events(const HttpRequest& http, Database& database,
                              std::string_view source) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"type", "cursor", "limit", "major"});
  const std::string id = format_uuid(id_in_path(http, "order"));
  if (load_states(database, kind_of<Order>, {id}).empty()) throw not_found("order");
  const std::size_t limit = page_limit(query);
  const EventShapes shapes = shapes_in(query, database);
  HttpResponse page = page_response(
      as_shown_to(http.scope, database,
                  events_of_key(database, id, types_in(query), number_cursor_in(query).value_or(0),
                                INT64_MAX, limit + 1)),
      limit, [&](const SharedEvent& event) { return listed_event(*event, source, shapes); },
      [](const SharedEvent& last) { return std::to_string(last->position); });
  if (has_lost_events(database, id)) page.body.insert(1, R"("earlier_events_removed":true,)");
  return page;
}

// It starts where the list does, unless it is resumed or asked for `cursor=now`.
HttpResponse open_stream(EventStreams& streams, const HttpRequest& http, Database& database) {
  Json parameters = parameters_of(http.query);
  const Position head = outbox_head(database);
  if (const std::string* last = find_value(http.headers, "Last-Event-ID");
      last != nullptr && !last->empty()) {
    parameters["cursor"] = *last;
  }
  if (parameters.value("cursor", "") == "now") parameters["cursor"] = std::to_string(head);
  const Fields query(parameters, {"type", "cursor", "major"});
  return streams.open({types_in(query), position_up_to(head, query, database), http.scope,
                       shapes_in(query, database)});
}

}  // namespace

Routes event_routes(DatabasePool& pool, EventStreams& streams, const std::string& source) {
  const auto with_source = [&](auto work) {
    return blocking(pool, [work, source](const HttpRequest& http, Database& database) {
      return work(http, database, source);
    });
  };
  return {
      {"GET", "/v1/events/stream", Scope::read,
       blocking(pool, std::bind_front(open_stream, std::ref(streams)))},
      {"GET", "/v1/events", Scope::read, with_source(get_events)},
      {"GET", "/v1/orders/{id}/events", Scope::read, with_source(get_order_events)},
  };
}

}  // namespace ordercast
