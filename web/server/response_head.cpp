#include "web/server/response_head.hpp"

#include <boost/beast/http/status.hpp>

namespace ordercast {

std::string response_head(const HttpResponse& response, bool keep_alive) {
  constexpr std::size_t usual_bytes = 160;
  const int status = response.status;
  std::string head;
  head.reserve(usual_bytes);
  head.append("HTTP/1.1 ").append(std::to_string(status)).append(" ");
  head.append(obsolete_reason(boost::beast::http::status(status))).append("\r\n");

  const auto add = [&](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  const auto add_default = [&](std::string_view name, std::string_view value) {
    if (find_value(response.headers, name) == nullptr) add(name, value);
  };
  for (const auto& [name, value] : response.headers) add(name, value);
  if (!response.body.empty()) {
    add_default("Content-Type", status >= 400 ? "application/problem+json" : "application/json");
  }
  if (status == 401) add_default("WWW-Authenticate", "Bearer");
  if (!keep_alive) add("Connection", "close");
  if (status != 204 && status != 304 && !response.next_piece) {
    add("Content-Length", std::to_string(response.body.size()));
  }
  head.append("\r\n");
  return head;
}

}  // namespace ordercast
