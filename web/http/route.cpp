#include "web/http/route.hpp"

#include "web/http/problem.hpp"

namespace ordercast {

Handler blocking_then(DatabasePool& pool,
                      std::function<void(const HttpRequest&, Database&, const Respond&)> work) {
  return [&pool, work = std::move(work)](HttpRequest request, const Respond& respond) {
    const bool is_queued =
        pool.post([work, request = std::move(request), respond](Database& database) {
          try {
            work(request, database, respond);
          } catch (const std::exception&) {
            respond(response_to_current_exception());
          }
        });
    if (!is_queued) throw overloaded();
  };
}

Handler blocking(DatabasePool& pool,
                 std::function<HttpResponse(const HttpRequest&, Database&)> work) {
  return blocking_then(
      pool, [work = std::move(work)](const HttpRequest& request, Database& database,
                                     const Respond& respond) { respond(work(request, database)); });
}

}  // namespace ordercast
