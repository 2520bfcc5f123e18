#include <prometheus/gauge.h>
#include <prometheus/text_serializer.h>

#include "web/http/problem.hpp"
#include "web/inspection/inspection_api.hpp"

namespace ordercast {
namespace {

// What is read off the census and the readers at each scrape.
std::vector<prometheus::MetricFamily> present_metrics(Monitor::Watched& watched) {
  prometheus::Registry registry;
  const auto gauges = [&](const std::string& name, const std::string& help) -> auto& {
    return prometheus::BuildGauge().Name("ordercast_" + name).Help(help).Register(registry);
  };
  const auto counters = [&](const std::string& name, const std::string& help) -> auto& {
    return prometheus::BuildCounter().Name("ordercast_" + name).Help(help).Register(registry);
  };
  gauges("writer", "1 if this process is the writer.")
      .Add({})
      .Set(watched.core.is_writer() ? 1 : 0);
  auto& actors = gauges("actors", "Actors that are running.");
  auto& mailboxes = gauges("actor_mailbox_messages", "Messages that wait for their actor.");
  auto& messages = counters("actor_messages_total", "Messages that actors have taken.");
  auto& busy = counters("actor_busy_seconds_total", "Time that actors have spent on them.");
  auto& restarts = counters("actor_restarts_total", "Failures that made an actor start over.");
  for (const KindReading& reading : read_kinds(watched.census)) {
    const prometheus::Labels kind{{"kind", reading.kind->name}};
    actors.Add(kind).Set(reading.actors);
    mailboxes.Add(kind).Set(reading.mailbox);
    messages.Add(kind).Increment(reading.messages);
    busy.Add(kind).Increment(reading.busy_ns / 1e9);
    restarts.Add(kind).Increment(reading.restarts);
  }
  auto& lags = gauges("reader_lag_events", "How far a cursor on the outbox is behind.");
  for (const ReaderProgress& reader : watched.pulse.readers()) {
    lags.Add({{"reader", reader.name}}).Set(reader.lag);
  }
  return registry.Collect();
}

HttpResponse get_metrics(InspectionApi& api, const HttpRequest&, Database&) {
  const prometheus::TextSerializer text;
  return {200,
          text.Serialize(api.watched.vitals.registry.Collect()) +
              text.Serialize(present_metrics(api.watched)),
          {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}}};
}

// A route gets its histogram when it is first asked, so unused ones add no series.
struct RouteMeter {
  void observe(Moment started, int status) {
    if (seconds == nullptr) seconds = &vitals.request_seconds(method, path);
    seconds.load()->Observe(std::chrono::duration<double>(Moment::clock::now() - started).count());
    vitals.responses(status).Increment();
  }

  Vitals& vitals;
  std::string_view method;
  std::string_view path;
  std::atomic<prometheus::Histogram*> seconds = nullptr;
};

}  // namespace

Routes metrics_routes(InspectionApi& api) {
  return {{"GET", "/metrics", Scope::read, api.from_memory(get_metrics)}};
}

Routes metered(Vitals& vitals, Routes routes) {
  for (Route& route : routes) {
    route.handler = [handler = std::move(route.handler),
                     meter = std::make_shared<RouteMeter>(vitals, route.method, route.path)](
                        HttpRequest request, const Respond& respond) {
      const Respond counted = [meter, respond,
                               started = Moment::clock::now()](HttpResponse response) {
        meter->observe(started, response.status);
        respond(std::move(response));
      };
      try {
        handler(std::move(request), counted);
      } catch (const std::exception&) {
        counted(response_to_current_exception());
      }
    };
  }
  return routes;
}

}  // namespace ordercast
