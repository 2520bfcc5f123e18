#include "web/registry/registry_api.hpp"

#include "web/registry/async_api.hpp"
#include "web/registry/registry_call.hpp"

namespace ordercast {
namespace {

HttpResponse registry_response(int status, const Json& body) {
  // A message can quote a part of a path, which need not be UTF-8.
  return {status,
          body.dump(-1, ' ', false, Json::error_handler_t::replace),
          {{"Content-Type", "application/vnd.schemaregistry.v1+json"}}};
}

HttpResponse error_response(const schemas::RegistryError& error) {
  Json body{{"error_code", int(error.code)}, {"message", error.what()}};
  if (!error.findings.empty()) body["findings"] = findings_view(error.findings);
  return registry_response(int(error.code) / 100, body);
}

HttpResponse answer(const schemas::RegistryRoute& route, const schemas::RegistryCall& call) {
  try {
    return registry_response(200, route.work(call));
  } catch (const schemas::RegistryError& error) {
    return error_response(error);
  } catch (const schemas::InvalidSchema& error) {
    return error_response({schemas::ErrorCode::invalid_schema,
                           std::string("The schema is invalid: ") + error.what()});
  } catch (const Problem& problem) {
    return registry_response(problem.status,
                             {{"error_code", problem.status}, {"message", problem.detail}});
  }
}

}  // namespace

Routes RegistryApi::routes() {
  Routes routes{{"GET", "/asyncapi.json", std::nullopt,
                 blocking(pool_, [this](const HttpRequest&, Database& database) {
                   return HttpResponse{200, async_api(database, source_, version_)};
                 })}};
  for (const auto group :
       {schemas::subject_routes, schemas::schema_routes, schemas::settings_routes}) {
    for (const schemas::RegistryRoute& route : group()) {
      const auto work = [this, route](const HttpRequest& http, Database& database) {
        HttpResponse response = answer(route, {http, database});
        // A change may be to a contract under which events are being sent.
        if (route.scope == Scope::admin && response.status == 200) relay_.refresh();
        return response;
      };
      routes.push_back({route.method, route.path, route.scope, blocking(pool_, work)});
    }
  }
  return routes;
}

}  // namespace ordercast
