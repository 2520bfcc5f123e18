#include "app/clients/service_client.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace ordercast {

using Json = nlohmann::json;

void add_service_options(Subcommand& command, ApiAddress& service) {
  command.option("url", service.url, "The running service")
      .option("api-key", service.api_key, "Its API key");
}

void require_success(const ApiAddress& service, const ClientResponse& response) {
  if (response.status >= 200 && response.status < 300) return;
  if (response.status == 0) {
    throw std::runtime_error(
        fmt::format("cannot reach {}: {}; check --url", service.url, response.error));
  }
  if (response.status == 401)
    throw std::runtime_error("the service refused the key; check --api-key");
  const Json problem = Json::parse(response.body, nullptr, /*allow_exceptions=*/false);
  throw std::runtime_error(fmt::format("the service answered {}: {}", response.status,
                                       problem.is_object() ? problem.value("detail", "") : ""));
}

Json call_service(HttpClient& client, const ApiAddress& service, const std::string& method,
                  const std::string& path, const Json& body) {
  const ClientResponse response =
      client.call(service.request(method, path, body.is_null() ? "" : body.dump()));
  require_success(service, response);
  return response.body.empty() ? Json() : Json::parse(response.body);
}

std::string printable(const Json& value) {
  const std::string text = value.dump();
  return value.is_string() ? text.substr(1, text.size() - 2) : text;
}

void print_event(const Json& event, bool as_json) {
  if (as_json) return fmt::print("{}\n", event.dump());
  const auto shown = [&](const char* name) { return printable(event.value(name, "")); };
  fmt::print("{:27}  {:22}  {}\n", shown("time"), shown("type"), shown("partitionkey"));
}

}  // namespace ordercast
