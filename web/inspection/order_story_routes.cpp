#include <boost/algorithm/string/trim.hpp>

#include "persistence/inspection/search.hpp"
#include "web/http/page.hpp"
#include "web/inspection/actor_views.hpp"
#include "web/inspection/order_dossier.hpp"

namespace ordercast {
namespace {

HttpResponse get_search(InspectionApi&, const HttpRequest& http, Database& database) {
  const Json parameters = parameters_of(http.query);
  const Fields query(parameters, {"q"});
  // What is pasted often brings a space along.
  const auto text = query.read("q", [](const Json& value) {
    return Label(boost::trim_copy(string_in(value), std::locale::classic()));
  });
  if (!text) query.refuse("q", "is required");
  return list_response(search(database, *text), [](const SearchHit& hit) {
    return Json{{"type", hit.type}, {"id", hit.id}, {"matched", hit.matched}};
  });
}

HttpResponse get_waterfall(InspectionApi& api, const HttpRequest& http, Database& database) {
  const OrderDossier dossier(api, database, OrderId(id_in_path(http, "order")));
  return view_response({{"order_id", dossier.id.text()},
                        {"waiting_for", waiting_view(dossier)},
                        {"spans", spans_view(dossier)}});
}

}  // namespace

Routes order_story_routes(InspectionApi& api) {
  return {
      {"GET", "/v1/search", Scope::read, api.querying(get_search)},
      {"GET", "/v1/orders/{id}/waterfall", Scope::read, api.querying(get_waterfall)},
  };
}

}  // namespace ordercast
