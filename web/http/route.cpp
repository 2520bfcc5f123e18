#include "web/http/route.hpp"

#include "web/http/problem.hpp"

namespace ordercast {

Handler blocking_then(DatabasePool& pool,
                      std::function<void(const HttpRequest&, Database&, const Respond&)> work,
                      std::chrono::seconds queue_time) {
  return [&pool, work = std::move(work), queue_time](HttpRequest request, const Respond& respond) {
    const auto too_late = std::chrono::steady_clock::now() + queue_time;
    const bool is_queued =
        pool.post([work, request = std::move(request), respond, too_late](Database& database) {
          if (std::chrono::steady_clock::now() > too_late) return respond(overloaded().response());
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
