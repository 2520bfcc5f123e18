#pragma once

#include "actors/inspection/monitor.hpp"
#include "web/http/route.hpp"
#include "web/tables/table_api.hpp"

namespace ordercast {

// What the routes of inspection work with. They have threads of their own, so they answer when
// other requests are queueing.
struct InspectionApi {
  InspectionApi(Monitor& monitor, tables::TableApi& tables, const std::string& database_url,
                std::string version)
      : watched(monitor.watched),
        tables(tables),
        version(std::move(version)),
        memory_pool(database_url, 1),
        query_pool(database_url, 2) {}

  using Work = HttpResponse (*)(InspectionApi&, const HttpRequest&, Database&);
  // For work that asks the database nothing, and so answers while the database does not.
  Handler from_memory(Work work) {
    return blocking(memory_pool, std::bind_front(work, std::ref(*this)));
  }
  Handler querying(Work work) {
    return blocking(query_pool, std::bind_front(work, std::ref(*this)));
  }

  Routes routes();

  Monitor::Watched& watched;
  tables::TableApi& tables;
  std::string version;
  DatabasePool memory_pool;
  DatabasePool query_pool;
};

Routes actor_routes(InspectionApi& api);
Routes debugging_routes(InspectionApi& api);
Routes service_routes(InspectionApi& api);
Routes order_story_routes(InspectionApi& api);
Routes metrics_routes(InspectionApi& api);

// The same routes, counted and timed.
Routes metered(Vitals& vitals, Routes routes);

}  // namespace ordercast
