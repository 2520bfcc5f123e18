#include "app/demo/tour.hpp"

#include <fmt/core.h>

#include "persistence/forms/json_tree.hpp"
#include "persistence/system/new_uuid.hpp"

namespace ordercast::demo {

nlohmann::json Tour::call(const std::string& method, const std::string& path,
                          const nlohmann::json& body) {
  return client_.call(method, path, body);
}

void Tour::post(const std::string& path, const nlohmann::json& body, Then then) {
  ClientRequest request = client_.address().request("POST", path, body.dump());
  request.headers.emplace_back("Idempotency-Key", format_uuid(new_uuid()));
  client_.http().send(std::move(request), [then = std::move(then)](const ClientResponse& response) {
    if (!then) return;
    then(response.status, try_parse_json(response.body));
  });
}

void Tour::tell(const std::string& news, const std::string& page) const {
  // With the key, because a terminal opens each link in a new tab.
  fmt::print("* {}\n  {}/console{}#key={}\n\n", news, client_.address().url, page,
             client_.address().api_key);
}

}  // namespace ordercast::demo
