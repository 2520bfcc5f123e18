#include "tests/support/service/api_client.hpp"

#include "persistence/system/new_uuid.hpp"

namespace ordercast::test {

std::string Response::header(std::string_view name) const {
  const std::string* value = find_value(headers, name);
  return value != nullptr ? *value : "";
}

std::ostream& operator<<(std::ostream& stream, const Response& response) {
  return stream << response.status << ' ' << response.body;
}

std::future<Response> ApiClient::start(const std::string& method, const std::string& path,
                                       const std::string& body, const NamedValues& headers) const {
  static HttpClient client;
  ClientRequest request = address.request(method, path, body);
  request.headers.append_range(headers);
  request.timeout = std::chrono::seconds(60);
  const auto promise = std::make_shared<std::promise<Response>>();
  client.send(std::move(request), [promise](ClientResponse response) {
    Json json = Json::parse(response.body, nullptr, /*allow_exceptions=*/false);
    promise->set_value({response.status, json.is_discarded() ? Json() : json, response.headers,
                        std::move(response.body)});
  });
  return promise->get_future();
}

Response ApiClient::send(const std::string& method, const std::string& path, const Json& body,
                         const NamedValues& headers) const {
  return start(method, path, body.is_null() ? "" : body.dump(), headers).get();
}

Response ApiClient::get(const std::string& path) const {
  return send("GET", path, nullptr);
}

Response ApiClient::post(const std::string& path, const Json& body,
                         const NamedValues& headers) const {
  return send("POST", path, body, headers);
}

Json ApiClient::read(const std::string& path) const {
  Response response = get(path);
  if (response.status != 200) throw std::runtime_error("GET " + path + ": " + response.body.dump());
  return std::move(response.body);
}

std::vector<Json> ApiClient::read_all(const std::string& path) const {
  const std::string query = path + (path.contains('?') ? "&" : "?") + "cursor=";
  std::vector<Json> items;
  for (Json page = read(path); !page["data"].empty();) {
    items.append_range(page["data"]);
    if (page["next_cursor"].is_null()) break;
    page = read(query + page["next_cursor"].get<std::string>());
  }
  return items;
}

NamedValues idempotency_key(const std::string& key) {
  return {{"Idempotency-Key", key.empty() ? format_uuid(new_uuid()) : key}};
}

}  // namespace ordercast::test
