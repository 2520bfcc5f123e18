#include "persistence/tables/json/row_json.hpp"
#include "persistence/webhooks/failures.hpp"
#include "web/events/cloud_event.hpp"
#include "web/http/page.hpp"
#include "web/webhooks/webhook_api.hpp"

namespace ordercast {
namespace {

HttpResponse get_attempts(tables::TableApi& api, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const tables::Table table = tables::table_named(database, attempts_table);
  const tables::RowPage page =
      api.tables().query(database, table,
                         {.key = {{"endpoint_id", endpoint_in_path(http, database).endpoint.id}},
                          .reverse = true,
                          .limit = page_limit(query),
                          .cursor = query.optional<std::string>("cursor").value_or("")});
  const auto view = [&](const tables::FoundRow& row) {
    Json attempt{{"status", nullptr}, {"error", nullptr}, {"reply", nullptr}};
    attempt.update(row_to_json(table.schema, row));
    attempt["sequence"] = sequence_text(attempt["sequence"]);
    return attempt;
  };
  return list_response(page.rows, view, page.next_cursor);
}

std::string dead_letter_view(const DeadLetter& letter) {
  return json_object([&](JsonWriter& json) {
    json.field("event_id", letter.event_id)
        .field("event_type", letter.event_type)
        .field("partitionkey", letter.ordering_key)
        .field("sequence", sequence_text(letter.failure.position))
        .field("attempts", letter.failure.attempts)
        .field("error", letter.failure.error)
        .field("failed_at", letter.failure.failed_at);
  });
}

HttpResponse get_dead_letters(const WebhookApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(list_dead_letters(database, endpoint_in_path(http, database).endpoint.id,
                                         number_cursor_in(query).value_or(0), limit + 1),
                       limit, dead_letter_view, [](const DeadLetter& last) {
                         return std::to_string(last.failure.position);
                       });
}

std::int64_t release(const WebhookApi& api, const HttpRequest& http, Database& database,
                     Verdict verdict, const std::optional<EventId>& event) {
  const std::string endpoint_id = endpoint_in_path(http, database).endpoint.id;
  // First, so that a dead letter which the relay has not saved yet is among them.
  api.relay.refresh();
  const std::int64_t released =
      release_dead_letters(database, endpoint_id, verdict, to_parameter(event), system_time());
  if (event && released == 0) throw not_found("dead letter");
  api.relay.refresh();
  return released;
}

HttpResponse post_replay(const WebhookApi& api, const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const Fields fields(body, {"dead_letters", "event_id", "since"});
  const bool wants_all = fields.optional<bool>("dead_letters").value_or(false);
  const auto event = fields.optional<EventId>("event_id");
  const auto since = fields.optional<Time>("since");
  if (int(wants_all) + int(event.has_value()) + int(since.has_value()) != 1) {
    throw invalid_field("", "must have exactly one of \"dead_letters\": true, event_id and since");
  }
  if (!since) {
    return {201,
            Json{{"dead_letters", release(api, http, database, Verdict::replay, event)}}.dump()};
  }
  const std::string endpoint_id = endpoint_in_path(http, database).endpoint.id;
  api.relay.refresh();
  rewind_endpoint(database, endpoint_id, *since);
  api.relay.refresh();
  return {201, Json{{"since", format_time(*since)}}.dump()};
}

HttpResponse discard_dead_letter(const WebhookApi& api, const HttpRequest& http,
                                 Database& database) {
  release(api, http, database, Verdict::discard,
          EventId(id_in_path(http, "dead letter", "event_id")));
  return {204};
}

void post_test(const WebhookApi& api, const HttpRequest& http, Database& database,
               const Respond& respond) {
  api.transport.send_test(
      endpoint_in_path(http, database).endpoint, [respond](const DeliveryResult& result) {
        const AttemptResult& attempt = result.attempt;
        respond({200, Json{{"delivered", attempt.is_success()},
                           {"status", attempt.status == 0 ? Json() : Json(attempt.status)},
                           {"error", attempt.is_success() ? Json() : Json(attempt.error)},
                           {"reply", attempt.reply},
                           {"duration_ms",
                            std::chrono::duration<double, std::milli>(attempt.duration).count()}}
                          .dump()});
      });
}

}  // namespace

Routes delivery_routes(const WebhookApi& api) {
  return {
      {"GET", "/v1/webhook-endpoints/{id}/attempts", Scope::read, api.tables.handler(get_attempts)},
      {"GET", "/v1/webhook-endpoints/{id}/dead-letters", Scope::read,
       api.handler(get_dead_letters)},
      {"DELETE", "/v1/webhook-endpoints/{id}/dead-letters/{event_id}", Scope::admin,
       api.handler(discard_dead_letter)},
      {"POST", "/v1/webhook-endpoints/{id}/replays", Scope::admin, api.handler(post_replay)},
      {"POST", "/v1/webhook-endpoints/{id}/tests", Scope::admin,
       blocking_then(api.pool, std::bind_front(post_test, api))},
  };
}

}  // namespace ordercast
