#include "web/server/wire_messages.hpp"

#include "web/server/limits.hpp"

namespace ordercast {

HttpRequest request_from(const boost::beast::http::request_header<>& header) {
  HttpRequest request{std::string(header.method_string()), std::string(header.target())};
  request.headers.reserve(8);
  for (const auto& field : header) request.headers.emplace_back(field.name_string(), field.value());
  return request;
}

WireResponse message_from(HttpResponse response, bool keep_alive) {
  using boost::beast::http::field;
  WireResponse message(boost::beast::http::status(response.status), 11, std::move(response.body));
  if (!message.body().empty()) {
    message.set(field::content_type,
                response.status >= 400 ? "application/problem+json" : "application/json");
  }
  if (response.status == 401) message.set(field::www_authenticate, "Bearer");
  if (response.status == 503) {
    message.set(field::retry_after, std::to_string(limits::retry_after.count()));
  }
  for (const auto& [name, value] : response.headers) message.set(name, value);
  if (!keep_alive) message.keep_alive(false);
  if (response.status != 204 && response.status != 304)
    message.content_length(message.body().size());
  return message;
}

}  // namespace ordercast
