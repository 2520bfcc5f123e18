#pragma once

#include "actors/tables/table_workers.hpp"
#include "persistence/system/budget.hpp"
#include "web/http/route.hpp"

namespace ordercast::tables {

// The routes of wide tables, and the background work behind them. Requests run on threads of
// their own, so a slow table store holds up neither the HTTP thread nor reads of orders.
class TableApi {
 public:
  using Work = std::function<HttpResponse(TableApi&, const HttpRequest&, Database&)>;

  TableApi(ActorRuntime& runtime, OutboxTail& tail, WideTables& tables,
           const std::string& database_url);
  ~TableApi();

  Routes routes();
  // A handler for any route that reads or writes a table. It answers the tables' refusals.
  Handler handler(Work work);

  WideTables& tables() { return tables_; }
  TableWorkers& workers() { return workers_; }

 private:
  WideTables& tables_;
  TableWorkers workers_;
  Budget bodies_{limits::held_table_request_bytes};
  DatabasePool pool_;
};

// The table that the path's {name} names.
Table table_in_path(const HttpRequest& http, Database& database);

Routes definition_routes(TableApi& api);
Routes write_routes(TableApi& api);
Routes query_routes(TableApi& api);

}  // namespace ordercast::tables
