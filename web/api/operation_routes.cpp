#include "persistence/journal/parked_reactions.hpp"
#include "persistence/outbox/outbox.hpp"
#include "web/api/api.hpp"
#include "web/api/commands.hpp"
#include "web/http/page.hpp"

namespace ordercast {
namespace {

HttpResponse get_readers(const HttpRequest&, Database& database) {
  return list_response(reader_progress(database), [](const ReaderProgress& reader) {
    return Json{{"name", reader.name}, {"position", reader.position}, {"lag", reader.lag}};
  });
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

HttpResponse get_parked_reactions(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(list_parked_reactions(database, uuid_cursor_in(query), limit + 1), limit,
                       parked_view, [](const ParkedReaction& last) { return last.id; });
}

// A refusal means that the reaction has nothing left to do, which unparks it as well.
Answer render_retry(const Outcome& outcome) {
  return outcome.failure ? *setback_in(outcome) : Answer{200, R"({"status":"done"})"};
}

void retry_parked_reaction(Core& core, const HttpRequest& http, Database& database,
                           const Respond& respond) {
  const auto parked = find_parked_reaction(database, id_in_path(http, "parked reaction"));
  if (!parked) throw not_found("parked reaction");
  // The claim makes two retries at once run it once. No client's key starts with a space.
  core.submit({.command = command_of(database, *parked),
               .claim = IdempotencyClaim{" parked " + parked->id, "retry"},
               .unparks = parked->id,
               .render = render_retry,
               .reply = reply_to(respond)});
}

}  // namespace

Routes operation_routes(const Api& api) {
  Core& core = api.core;
  const auto health = [](const HttpRequest&, const Respond& respond) {
    respond({200, R"({"status":"ok"})"});
  };
  const auto readiness = [&core](const HttpRequest&, const Respond& respond) {
    if (!core.is_writer()) throw Problem(503, "not_the_writer", "This process cannot write now.");
    respond({200, R"({"status":"ready"})"});
  };
  return {
      {"GET", "/healthz", std::nullopt, health},
      {"GET", "/readyz", std::nullopt, readiness},
      {"GET", "/v1/readers", Scope::read, blocking(api.pool, get_readers)},
      {"GET", "/v1/parked-reactions", Scope::read, blocking(api.pool, get_parked_reactions)},
      {"POST", "/v1/parked-reactions/{id}/retries", Scope::admin,
       blocking_then(api.pool, std::bind_front(retry_parked_reaction, std::ref(core)))},
  };
}

}  // namespace ordercast
