#include <fmt/core.h>

#include "persistence/inspection/past_states.hpp"
#include "persistence/journal/aggregate_tables.hpp"
#include "persistence/tables/built_in_tables.hpp"
#include "web/http/page.hpp"
#include "web/inspection/actor_views.hpp"

namespace ordercast {
namespace {

Fields list_fields(const Json& parameters) {
  return {parameters, {"kind", "search", "sort", "stored", "cursor", "limit"}};
}

std::vector<ActorKind*> kinds_in(Census& census, const Fields& query) {
  const auto name = query.optional<std::string>("kind").value_or("");
  if (name.empty()) return census.kinds();
  if (ActorKind* kind = census.find_kind(name)) return {kind};
  std::string names;
  for (const ActorKind* kind : census.kinds()) names += (names.empty() ? "" : ", ") + kind->name;
  query.refuse("kind", "must be one of: " + names);
}

std::string search_in(const Fields& query) {
  return query.optional<Note>("search").value_or(Note("")).text();
}

HttpResponse get_running_actors(InspectionApi& api, const HttpRequest& http, Database&) {
  constexpr std::int64_t furthest_offset = 10'000'000;
  const Json parameters = parameters_of(http.query);
  const Fields fields = list_fields(parameters);
  if (fields.optional<std::string>("stored").value_or("false") != "false") {
    fields.refuse("stored", "must be true or false");
  }
  const ActorQuery query{kinds_in(api.watched.census, fields), search_in(fields),
                         fields.optional<ActorOrder>("sort").value_or(ActorOrder::rate),
                         std::size_t(fields.digits("cursor", 0, furthest_offset).value_or(0)),
                         page_limit(fields)};
  const ActorList list = list_actors(query);
  const std::size_t end = query.offset + query.limit;
  Json view{{"data", Json::array()},
            {"total", list.total},
            {"next_cursor", end < list.total ? Json(std::to_string(end)) : Json()}};
  for (const auto& [probe, summary] : list.page) {
    view["data"].push_back(summary_view(probe->kind, probe->id, summary));
  }
  return view_response(view);
}

HttpResponse get_stored_actors(InspectionApi& api, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields fields = list_fields(parameters);
  const auto kind = kind_named(fields.optional<std::string>("kind").value_or(""));
  if (!kind) fields.refuse("kind", "must be a kind of aggregate when stored is true");
  const std::string after = hex_cursor_in<Note>(fields).value_or(Note("")).text();
  if (!after.empty() && !could_be_id(*kind, after)) {
    fields.refuse("cursor", "must be a next_cursor of this list");
  }
  const std::size_t limit = page_limit(fields);
  const auto stored = list_versions(database, *kind, search_in(fields), after, limit + 1);

  const ActorKind& actors = *api.watched.census.find_kind(name_of(*kind));
  std::unordered_map<std::string_view, ActorSummary> summaries;
  for (const StoredVersion& each : stored) summaries[each.id];
  const Moment now = Moment::clock::now();
  actors.for_each([&](const SharedProbe& probe) {
    const auto listed = summaries.find(probe->id);
    if (listed != summaries.end()) listed->second = probe->summary(now);
  });
  const auto view = [&](const StoredVersion& each) {
    ActorSummary summary = summaries.at(each.id);
    summary.version = each.version;
    return summary_view(actors, each.id, summary);
  };
  return page_response(stored, limit, view, [](const auto& last) { return to_hex(last.id); });
}

HttpResponse get_actor(InspectionApi& api, const HttpRequest& http, Database& database) {
  return view_response(actor_view(api, database, {api.watched.census, http}));
}

HttpResponse get_messages(InspectionApi& api, const HttpRequest& http, Database& database) {
  const ActorAddress address(api.watched.census, http);
  const Json parameters = parameters_of(http.query);
  const std::int64_t after =
      Fields(parameters, {"after"}).digits("after", 0, INT64_MAX).value_or(0);
  const SharedProbe probe = address.kind.find(address.id);
  return list_response(messages_view(
      database, probe ? probe->messages_after(after) : std::vector<NumberedMessage>()));
}

HttpResponse get_version(InspectionApi& api, const HttpRequest& http, Database& database) {
  const ActorAddress address(api.watched.census, http);
  const Json parameters = parameters_of(http.path);
  const std::int64_t version = *Fields::open(parameters, "").digits("version", 1, INT64_MAX);
  const Snapshot current =
      address.aggregate ? load_snapshot(database, *address.aggregate) : Snapshot();
  if (version > current.version) throw not_found("version");
  if (current.as<InventoryItem>() != nullptr &&
      api.tables.workers().catch_up(database,
                                    tables::table_named(database, tables::movements_by_sku)) > 0) {
    throw Problem(503, "history_behind", "The table of stock movements has yet to catch up.");
  }
  const auto past = past_state(api.tables.tables(), database, *address.aggregate, current, version);
  if (!past)
    throw Problem(410, "history_gone", "The events up to that version are no longer kept.");
  const Json state = state_view(past->after);
  return view_response({{"version", version},
                        {"state", state},
                        {"event",
                         {{"type", past->event->type},
                          {"time", format_time(past->event->time)},
                          {"data", payload_view(*past->event)}}},
                        {"changes", changes_view(state_view(past->before), state)}});
}

Handler either(bool (*needs_database)(const HttpRequest&), Handler querying, Handler from_memory) {
  return [=](HttpRequest http, const Respond& respond) {
    const Handler& handler = needs_database(http) ? querying : from_memory;
    handler(std::move(http), respond);
  };
}

bool lists_stored(const HttpRequest& http) {
  const std::string* stored = find_value(http.query, "stored");
  return stored != nullptr && *stored == "true";
}

bool names_aggregate(const HttpRequest& http) {
  return kind_named(*find_value(http.path, "kind")).has_value();
}

}  // namespace

Routes actor_routes(InspectionApi& api) {
  return {
      {"GET", "/v1/actors", Scope::read,
       either(lists_stored, api.querying(get_stored_actors), api.from_memory(get_running_actors))},
      {"GET", "/v1/actors/{kind}/{id}", Scope::read,
       either(names_aggregate, api.querying(get_actor), api.from_memory(get_actor))},
      {"GET", "/v1/actors/{kind}/{id}/messages", Scope::read,
       either(names_aggregate, api.querying(get_messages), api.from_memory(get_messages))},
      {"GET", "/v1/actors/{kind}/{id}/versions/{version}", Scope::read,
       api.tables.handler([&api](tables::TableApi&, const HttpRequest& http, Database& database) {
         return get_version(api, http, database);
       })},
  };
}

}  // namespace ordercast
