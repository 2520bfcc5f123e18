#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/outbox/outbox.hpp"
#include "web/api/api.hpp"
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

Position position_in(const Fields& query) {
  return query.digits("cursor", 0, std::numeric_limits<Position>::max()).value_or(0);
}

HttpResponse get_events(const HttpRequest& http, Database& database, std::string_view source) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"type", "cursor", "limit"});
  const std::size_t limit = page_limit(query);
  const Position after = position_in(query);
  const Position head = outbox_head(database);
  if (after > head) query.refuse("cursor", "is past the newest event");
  const SharedEvents events = events_of_types(database, types_in(query), after, head, limit);
  return list_response(
      events, [&](const SharedEvent& event) { return listed_event(*event, source); },
      std::to_string(events.size() == limit ? events.back()->position : head));
}

HttpResponse get_order_events(const HttpRequest& http, Database& database,
                              std::string_view source) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"type", "cursor", "limit"});
  const std::string id = format_uuid(id_in_path(http, "order"));
  if (load_states(database, kind_of<Order>, {id}).empty()) throw not_found("order");
  const std::size_t limit = page_limit(query);
  return page_response(
      events_of_key(database, id, types_in(query), position_in(query),
                    std::numeric_limits<Position>::max(), limit + 1),
      limit, [&](const SharedEvent& event) { return listed_event(*event, source); },
      [](const SharedEvent& last) { return std::to_string(last->position); });
}

}  // namespace

Routes event_routes(const Api& api) {
  const auto with_source = [&](auto work) {
    return blocking(api.pool,
                    [work, source = api.source](const HttpRequest& http, Database& database) {
                      return work(http, database, source);
                    });
  };
  return {
      {"GET", "/v1/events", Scope::read, with_source(get_events)},
      {"GET", "/v1/orders/{id}/events", Scope::read, with_source(get_order_events)},
  };
}

}  // namespace ordercast
