#include "persistence/outbox/outbox.hpp"
#include "web/api/api.hpp"
#include "web/http/page.hpp"

namespace ordercast {
namespace {

HttpResponse get_readers(const HttpRequest&, Database& database) {
  return list_response(reader_progress(database), [](const ReaderProgress& reader) {
    return Json{{"name", reader.name}, {"position", reader.position}, {"lag", reader.lag}};
  });
}

}  // namespace

Routes operation_routes(const Api& api) {
  Core& core = api.core;
  const auto health = [](const HttpRequest&, const Respond& respond) {
    respond({200, R"({"status":"ok"})"});
  };
  const auto readiness = [&core](const HttpRequest&, const Respond& respond) {
    if (!core.is_writer()) throw Problem(503, "not_the_writer", "This process cannot write now.");
    respond({200, R"({"status":"ready"})"});
  };
  return {
      {"GET", "/healthz", std::nullopt, health},
      {"GET", "/readyz", std::nullopt, readiness},
      {"GET", "/v1/readers", Scope::read, blocking(api.pool, get_readers)},
  };
}

}  // namespace ordercast
