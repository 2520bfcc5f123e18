#include "web/webhooks/webhook_api.hpp"

#include "web/inspection/key_name.hpp"

namespace ordercast {

Handler WebhookApi::handler(HttpResponse (*work)(const WebhookApi&, const HttpRequest&,
                                                 Database&)) const {
  return blocking(pool, [api = *this, work](const HttpRequest& http, Database& database) {
    HttpResponse response = work(api, http, database);
    const bool only_reads = http.method == "GET" || http.method == "HEAD";
    if (!only_reads && find_value(http.path, "id") != nullptr) {
      const std::string path = http.target.substr(0, http.target.find('?'));
      log_operator_action(database, {key_name_of(http, database), http.method, path});
    }
    return response;
  });
}

}  // namespace ordercast
