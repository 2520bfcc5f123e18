#include "web/tables/table_api.hpp"

#include "domain/tables/invalid_input.hpp"
#include "web/http/problem.hpp"

namespace ordercast::tables {
namespace {

constexpr std::size_t table_threads = 4;

HttpResponse with_refusals_as_problems(const std::function<HttpResponse()>& work) {
  try {
    return work();
  } catch (const InvalidInput& refusal) {
    throw invalid_field(refusal.pointer, refusal.what());
  } catch (const RowTooLarge& refusal) {
    throw Problem(422, "row_too_large", refusal.what());
  } catch (const UnknownTable& refusal) {
    throw Problem(404, "not_found", refusal.what());
  } catch (const IncompatibleChange& refusal) {
    throw Problem(409, "incompatible_table_change", refusal.what());
  } catch (const TableConflict& refusal) {
    throw Problem(409, refusal.code, refusal.what());
  } catch (const StoreUnavailable& failure) {
    throw Problem(503, "table_store_unavailable", failure.what());
  } catch (const DatabaseError& failure) {
    if (failure.sqlstate != lock_timed_out) throw;
    throw Problem(503, "table_store_unavailable", "The table is locked in PostgreSQL. Try again.");
  }
}

}  // namespace

TableApi::TableApi(ActorRuntime& runtime, OutboxTail& tail, WideTables& tables,
                   const std::string& database_url)
    : tables_(tables),
      workers_(runtime, tail, tables, database_url),
      pool_(database_url, table_threads) {}

// Before the threads are joined, which may be waiting for Cassandra.
TableApi::~TableApi() {
  tables_.interrupt();
}

Routes TableApi::routes() {
  Routes all;
  for (const auto group : {definition_routes, write_routes, query_routes}) {
    std::ranges::move(group(*this), std::back_inserter(all));
  }
  return all;
}

Handler TableApi::handler(Work work) {
  const Handler queued =
      blocking(pool_, [this, work = std::move(work)](const HttpRequest& http, Database& database) {
        return with_refusals_as_problems([&] { return work(*this, http, database); });
      });
  return [this, queued](HttpRequest http, const Respond& respond) {
    const Budget::Share room = bodies_.take(http.body.size());
    if (!room) throw overloaded();
    // The room is free again however the request ends, also if it waits too long and is never run.
    queued(std::move(http),
           [respond, room](HttpResponse response) { respond(std::move(response)); });
  };
}

Table table_in_path(const HttpRequest& http, Database& database) {
  return table_named(database, *find_value(http.path, "name"));
}

}  // namespace ordercast::tables
