#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "domain/limits.hpp"
#include "persistence/database/database_pool.hpp"
#include "web/http/message.hpp"

namespace ordercast {

// Must not block, and may run on any thread. It may throw a Problem instead of responding.
using Handler = std::function<void(HttpRequest, const Respond&)>;

struct Route {
  std::string_view method;
  // Such as /v1/orders/{id}.
  std::string_view path;
  // None for a route that needs no key.
  std::optional<Scope> scope;
  Handler handler;
  std::size_t body_bytes = limits::body_bytes;
};

using Routes = std::vector<Route>;

namespace limits {
constexpr std::chrono::seconds queue_time = 5s;
}

// A handler whose work may block, on one of the pool's threads. If none is free within
// limits::queue_time, the work is not done and the answer is 503.
Handler blocking(DatabasePool& pool,
                 std::function<HttpResponse(const HttpRequest&, Database&)> work);

// The same for work that responds later.
Handler blocking_then(DatabasePool& pool,
                      std::function<void(const HttpRequest&, Database&, const Respond&)> work,
                      std::chrono::seconds queue_time = limits::queue_time);

}  // namespace ordercast
