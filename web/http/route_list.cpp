#include "web/http/route_list.hpp"

#include "web/http/page.hpp"

namespace ordercast {

Routes with_route_list(Routes routes) {
  routes.push_back({"GET", "/v1/routes", Scope::read});
  const HttpResponse list = list_response(routes, [](const Route& route) {
    return Json{{"method", route.method},
                {"path", route.path},
                {"scope", route.scope ? Json(enum_name(*route.scope)) : Json()},
                {"body_bytes", route.body_bytes}};
  });
  routes.back().handler = [list](const HttpRequest&, const Respond& respond) { respond(list); };
  return routes;
}

}  // namespace ordercast
