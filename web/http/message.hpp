#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "persistence/access/api_keys.hpp"

// Requests and responses as plain structs, so that handlers compile without Beast.
namespace ordercast {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

// Null if absent. Names are compared without regard to case.
const std::string* find_value(const NamedValues& values, std::string_view name);

struct HttpRequest {
  std::string method;
  std::string target;
  NamedValues headers;
  std::string body;
  // Too many requests are waiting to be read.
  bool is_excess = false;

  // Set by the router, and percent-decoded.
  std::string_view route;
  NamedValues path;
  NamedValues query;
  Scope scope = Scope::read;
};

struct HttpResponse;
// May be called from any thread.
using Respond = std::function<void(HttpResponse)>;

struct HttpResponse {
  int status = 200;
  // JSON unless a header says otherwise; from status 400 up, a problem document.
  std::string body;
  NamedValues headers;
  // If set, the body goes on: this is asked for each further piece, until one is not a 200.
  std::function<void(Respond)> next_piece;
};

}  // namespace ordercast
