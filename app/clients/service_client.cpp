#include "app/clients/service_client.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/core.h>

#include "app/service/read_setting.hpp"
#include "persistence/forms/json_tree.hpp"

namespace ordercast {

void add_service_options(Subcommand& command, ApiAddress& service) {
  command.option("url URL", service.url, "The running service")
      .option("api-key KEY", service.api_key, "Its API key; best set as ORDERCAST_API_KEY");
}

ServiceClient::ServiceClient(ApiAddress address) : address_(std::move(address)) {
  read_setting("--url", [&] { return Url(address_.url); });
}

Json ServiceClient::call(const std::string& method, const std::string& path, const Json& body) {
  return body_of(http_.call(address_.request(method, path, body.is_null() ? "" : body.dump())));
}

Json ServiceClient::get(const std::string& path) {
  return call("GET", path, nullptr);
}

void ServiceClient::require_success(const ClientResponse& response) const {
  if (response.status >= 200 && response.status < 300) return;
  if (response.status == 0) {
    throw OutOfReach(fmt::format("cannot reach {}: {}; start `ordercast serve`, or check --url",
                                 address_.url, response.error));
  }
  if (response.status == 401) {
    throw std::runtime_error(
        "the service needs a valid key; set ORDERCAST_API_KEY or --api-key to one from "
        "`ordercast keys create`");
  }
  const Json problem = try_parse_json(response.body);
  const std::string complaint =
      fmt::format("the service answered {}: {}", response.status,
                  problem.is_object() ? problem.value("detail", "") : "check --url");
  if (response.status >= 502 && response.status <= 504) throw OutOfReach(complaint);
  throw std::runtime_error(complaint);
}

Json ServiceClient::body_of(const ClientResponse& response) const {
  require_success(response);
  if (response.body.empty()) return nullptr;
  Json body = try_parse_json(response.body);
  if (body.is_object()) return body;
  throw std::runtime_error(address_.url + " does not answer as ordercast does; check --url");
}

std::string escaped(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

}  // namespace ordercast
