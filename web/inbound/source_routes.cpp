#include <fmt/format.h>

#include "domain/webhooks/limits.hpp"
#include "persistence/inbound/forms.hpp"
#include "persistence/inbound/inbound_events.hpp"
#include "persistence/inbound/sources.hpp"
#include "persistence/registry/registry.hpp"
#include "web/http/page.hpp"
#include "web/inbound/inbound_routes.hpp"
#include "web/webhooks/signature.hpp"

namespace ordercast {
namespace {

constexpr std::size_t source_name_bytes = 64;

std::string read_source_name(const Json& value) {
  if (!is_source_name(string_in(value))) {
    throw InvalidValue(fmt::format(
        "must be 1 to {} lower-case letters, digits, dashes or underscores", source_name_bytes));
  }
  return value;
}

std::string read_inbound_type(Database& database, const Json& value) {
  if (std::ranges::contains(inbound_types, string_in(value))) return value;
  if (schemas::enforced_schema(database, value)) return value;
  throw InvalidValue(
      fmt::format("must be a type of your own that has a schema in /registry, or one of: {}",
                  fmt::join(inbound_types, ", ")));
}

std::string read_secret(const Json& value) {
  require_webhook_secret(string_in(value));
  return value;
}

std::string source_name_in(const HttpRequest& http) {
  const std::string& name = *find_value(http.path, "name");
  if (!is_source_name(name)) throw not_found("inbound source");
  return name;
}

Json source_view(const InboundSource& source) {
  return {{"name", source.name},
          {"event_types", source.event_types},
          {"path", "/v1/inbound/" + source.name}};
}

HttpResponse post_source(const HttpRequest& http, Database& database) {
  const Json body = parse_body(http.body);
  const Fields fields(body, {"name", "event_types", "secret"});
  const auto name = fields.read("name", read_source_name);
  if (!name) fields.refuse("name", "is required");
  if (name == "stripe") fields.refuse("name", "is kept for Stripe's own webhooks");
  const InboundSource source{
      *name, fields.read("secret", read_secret).value_or(new_webhook_secret()),
      fields
          .items("event_types", 1, limits::type_patterns,
                 [&](const Json& value) { return read_inbound_type(database, value); })
          .value_or(std::vector<std::string>(inbound_types.begin(), inbound_types.end()))};
  if (!create_source(database, source))
    throw Problem(409, "name_taken", "A source has that name already.");
  Json view = source_view(source);
  view["secret"] = source.secret;
  return {201, view.dump()};
}

HttpResponse get_sources(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(
      list_sources(database, query.read("cursor", read_source_name).value_or(""), limit + 1), limit,
      source_view, [](const InboundSource& last) { return last.name; });
}

HttpResponse remove_source(const HttpRequest& http, Database& database) {
  if (!delete_source(database, source_name_in(http))) throw not_found("inbound source");
  return {204};
}

std::string inbound_view(const InboundRecord& record) {
  const InboundEvent& event = record.event;
  return json_object([&](JsonWriter& json) {
    json.field("id", record.id)
        .field("event_id", event.event_id)
        .field("source", event.event_source)
        .field("type", event.type)
        .field("status", record.status)
        .field("reason", record.reason)
        .field("received_at", record.received_at)
        .field("data", RawJson(event.data));
  });
}

HttpResponse get_source_events(const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"status", "cursor", "limit"});
  const std::size_t limit = page_limit(query);
  return page_response(
      list_inbound(database, source_name_in(http), query.optional<InboundStatus>("status"),
                   number_cursor_in(query).value_or(INT64_MAX), limit + 1),
      limit, inbound_view, [](const InboundRecord& last) { return std::to_string(last.id); });
}

HttpResponse dismiss_event(const HttpRequest& http, Database& database) {
  const Json path = parameters_of(http.path);
  const std::int64_t id = *Fields(path, {"name", "id"}).digits("id", 1, INT64_MAX);
  if (!dismiss_inbound(database, source_name_in(http), id)) throw not_found("refused event");
  return {204};
}

}  // namespace

bool is_source_name(std::string_view name) {
  return !name.empty() && name.size() <= source_name_bytes &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

Routes source_routes(DatabasePool& pool) {
  return {
      {"POST", "/v1/inbound-sources", Scope::admin, blocking(pool, post_source)},
      {"GET", "/v1/inbound-sources", Scope::read, blocking(pool, get_sources)},
      {"DELETE", "/v1/inbound-sources/{name}", Scope::admin, blocking(pool, remove_source)},
      {"GET", "/v1/inbound-sources/{name}/events", Scope::read, blocking(pool, get_source_events)},
      {"DELETE", "/v1/inbound-sources/{name}/events/{id}", Scope::admin,
       blocking(pool, dismiss_event)},
  };
}

}  // namespace ordercast
