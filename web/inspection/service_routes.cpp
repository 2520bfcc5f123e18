#include "domain/saga.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/inspection/alarms.hpp"
#include "persistence/inspection/described_rows.hpp"
#include "web/http/page.hpp"
#include "web/inspection/actor_views.hpp"
#include "web/inspection/key_name.hpp"

namespace ordercast {
namespace {

Json row_view(const auto& row) {
  Json view;
  tables::for_each_field(row, [&]<class Field>(const char* name, const Field& field) {
    if constexpr (Optional<Field>) {
      view[name] = field ? Json(*field) : Json();
    } else if constexpr (std::same_as<Field, Time>) {
      view[name] = format_time(field);
    } else {
      view[name] = field;
    }
  });
  return view;
}

HttpResponse get_session(InspectionApi& api, const HttpRequest& http, Database& database) {
  return view_response({{"key_name", key_name_of(http, database)},
                        {"scope", enum_name(http.scope)},
                        {"version", api.version},
                        {"is_writer", api.watched.core.is_writer()}});
}

HttpResponse get_overview(InspectionApi& api, const HttpRequest& http, Database&) {
  const Json parameters = parameters_of(http.query);
  const Time after = Fields(parameters, {"after"}).optional<Time>("after").value_or(Time());
  return list_response(api.watched.pulse.samples_after(after),
                       [](const ServiceSample& sample) { return row_view(sample); });
}

Json message_arrows(const Interval& interval) {
  const std::vector<KindReading>& kinds = interval.end->kinds;
  Json arrows = Json::array();
  for (const KindReading& to : kinds) {
    for (std::size_t from = 0; from <= kinds.size(); ++from) {
      if (to.from.at(from) == 0) continue;
      arrows.push_back({{"from", from == 0 ? "outside" : kinds[from - 1].kind->name},
                        {"to", to.kind->name},
                        {"rate", interval.message_rate(from, to.kind->number)}});
    }
  }
  return arrows;
}

HttpResponse get_topology(InspectionApi& api, const HttpRequest&, Database&) {
  constexpr std::size_t samples_to_steady_a_rate = 5;
  const Interval interval = api.watched.pulse.latest(samples_to_steady_a_rate);
  Json view{{"messages", message_arrows(interval)}, {"readers", Json::array()}};
  for (const KindSample& kind : interval.kinds()) {
    view["kinds"].push_back(row_view(kind));
    view["kinds"].back()["role"] = enum_name(api.watched.census.find_kind(kind.kind)->role);
  }
  for (std::size_t index = 0; const Subscription& each : subscriptions()) {
    view["subscriptions"].push_back({{"name", each.name},
                                     {"event", event_types()[each.fact].name},
                                     {"from", name_of(each.publisher)},
                                     {"to", name_of(each.subscriber)},
                                     {"rate", interval.reaction_rate(index++)}});
  }
  for (const ReaderProgress& reader : interval.end->readers) {
    view["readers"].push_back(
        {{"name", reader.name}, {"rate", interval.reading_rate(reader)}, {"lag", reader.lag}});
  }
  return view_response(view);
}

HttpResponse get_alarms(InspectionApi&, const HttpRequest&, Database& database) {
  return list_response(raised_alarms(database), [](const OperatorAlarm& alarm) {
    return json_object([&](JsonWriter& json) {
      json.field("id", alarm.id)
          .field("kind", alarm.trouble)
          .field("subject", alarm.subject)
          .field("detail", alarm.detail)
          .field("raised_at", alarm.raised_at);
    });
  });
}

}  // namespace

Routes service_routes(InspectionApi& api) {
  return {
      {"GET", "/v1/session", Scope::read, api.querying(get_session)},
      {"GET", "/v1/overview", Scope::read, api.from_memory(get_overview)},
      {"GET", "/v1/topology", Scope::read, api.from_memory(get_topology)},
      {"GET", "/v1/alarms", Scope::read, api.querying(get_alarms)},
  };
}

Routes InspectionApi::routes() {
  Routes all;
  for (const auto group :
       {actor_routes, debugging_routes, service_routes, order_story_routes, metrics_routes}) {
    std::ranges::move(group(*this), std::back_inserter(all));
  }
  return all;
}

}  // namespace ordercast
