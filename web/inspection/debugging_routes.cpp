#include <fmt/core.h>

#include "persistence/journal/parked_reactions.hpp"
#include "web/api/commands.hpp"
#include "web/http/page.hpp"
#include "web/inspection/actor_views.hpp"
#include "web/inspection/key_name.hpp"

namespace ordercast {
namespace {

void require_confirmation(const Fields& body) {
  if (!body.optional<bool>("confirm").value_or(false)) {
    body.refuse("confirm", "must be true: this interferes with the running service");
  }
}

HttpResponse post_action(InspectionApi& api, const HttpRequest& http, Database& database) {
  const ActorAddress address(api.watched.census, http);
  const Json body = parse_body(http.body);
  const Fields fields(body, {"action", "seconds", "confirm"});
  const auto action = fields.required<DebugAction>("action");
  const std::chrono::seconds time(fields.integer("seconds", 1, limits::longest_watch.count())
                                      .value_or(limits::default_watch.count()));
  require_confirmation(fields);
  // A 404 if there is no such actor.
  actor_view(api, database, address);
  try {
    api.watched.debugger.act(address.kind, address.id, action, time);
  } catch (const DebugRefusal& refusal) {
    throw Problem(409, refusal.code, refusal.what());
  }
  log_operator_action(database, {key_name_of(http, database), enum_name(action),
                                 address.kind.name + '/' + address.id});
  return view_response(actor_view(api, database, address));
}

HttpResponse get_operator_actions(InspectionApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  const auto view = [](const OperatorAction& each) {
    return Json{{"time", format_time(each.time)},
                {"key_name", each.key_name},
                {"action", each.action},
                {"target", each.target}};
  };
  return page_response(list_operator_actions(database, number_cursor_in(query), limit + 1), limit,
                       view, [](const OperatorAction& last) { return std::to_string(last.id); });
}

HttpResponse get_parked_reactions(InspectionApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(list_parked_reactions(database, uuid_cursor_in(query), limit + 1), limit,
                       parked_view, [](const ParkedReaction& last) { return last.id; });
}

// The parked reaction in the path, once the request to act on it is confirmed and logged.
ParkedReaction parked_to(const char* action, const HttpRequest& http, Database& database) {
  auto parked = find_parked_reaction(database, id_in_path(http, "parked reaction"));
  if (!parked) throw not_found("parked reaction");
  const Json body = parse_body(http.body);
  require_confirmation(Fields(body, {"confirm"}));
  log_operator_action(database, {key_name_of(http, database), action,
                                 fmt::format("{}/{}: {}", name_of(parked->aggregate.kind),
                                             parked->aggregate.id, parked->reaction.handler)});
  return std::move(*parked);
}

// A refusal means that the reaction has nothing left to do, which unparks it as well.
Answer render_retry(const Outcome& outcome) {
  return outcome.failure ? *setback_in(outcome) : Answer{200, R"({"status":"done"})"};
}

void post_retry(Core& core, const HttpRequest& http, Database& database, const Respond& respond) {
  const ParkedReaction parked = parked_to("retry", http, database);
  const SharedEvent cause = cause_of(database, parked);
  // The claim makes two retries at once run it once. No client's key starts with a space.
  core.submit({.command = command_of(parked, cause),
               .claim = IdempotencyClaim{" parked " + parked.id, "retry"},
               .unparks = parked.id,
               .follows = cause,
               .render = render_retry,
               .reply = reply_to(respond)});
}

HttpResponse post_discard(InspectionApi&, const HttpRequest& http, Database& database) {
  discard_parked_reaction(database, parse_uuid(parked_to("discard", http, database).id));
  return {200, R"({"status":"discarded"})"};
}

}  // namespace

Routes debugging_routes(InspectionApi& api) {
  return {
      {"POST", "/v1/actors/{kind}/{id}/actions", Scope::admin, api.querying(post_action)},
      {"GET", "/v1/operator-actions", Scope::read, api.querying(get_operator_actions)},
      {"GET", "/v1/parked-reactions", Scope::read, api.querying(get_parked_reactions)},
      {"POST", "/v1/parked-reactions/{id}/retries", Scope::admin,
       blocking_then(api.query_pool, std::bind_front(post_retry, std::ref(api.watched.core)))},
      {"POST", "/v1/parked-reactions/{id}/discards", Scope::admin, api.querying(post_discard)},
  };
}

}  // namespace ordercast
