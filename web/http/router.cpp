#include "web/http/router.hpp"

#include <set>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "persistence/forms/json_form.hpp"
#include "persistence/system/crypto.hpp"
#include "web/http/wrong_method.hpp"

namespace ordercast {
namespace {

// The path's parameters, if it fits the pattern.
std::optional<NamedValues> fit(std::string_view pattern, const std::vector<std::string>& segments) {
  NamedValues parameters;
  for (const std::string& segment : segments) {
    if (pattern.empty()) return std::nullopt;
    const std::string_view part = pattern.substr(1, pattern.find('/', 1) - 1);
    pattern.remove_prefix(part.size() + 1);
    if (part.starts_with('{') && !segment.empty()) {
      parameters.emplace_back(part.substr(1, part.size() - 2), segment);
    } else if (part != segment) {
      return std::nullopt;
    }
  }
  // The root has no segments.
  if (!pattern.empty() && pattern != "/") return std::nullopt;
  return parameters;
}

Problem unauthorized(const char* detail) {
  return {401, "unauthorized", detail};
}

std::string digest_of_key_in(const HttpRequest& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string* header = find_value(request.headers, "Authorization");
  // Schema registry clients send a user and a password, of which the password is the key.
  if (header != nullptr && request.route.starts_with("/registry") &&
      boost::istarts_with(*header, "Basic ", std::locale::classic())) {
    const std::string pair = from_base64(header->substr(header->find(' ') + 1)).value_or("");
    return api_key_digest(pair.substr(pair.find(':') + 1));
  }
  if (header == nullptr || !boost::istarts_with(*header, scheme, std::locale::classic())) {
    throw unauthorized("Send an API key as `Authorization: Bearer KEY`.");
  }
  return api_key_digest(std::string_view(*header).substr(scheme.size()));
}

void run_as(std::optional<Scope> scope, const Route& route, const Handler& handler,
            HttpRequest request, const Respond& respond) {
  if (!scope) throw unauthorized("The API key is unknown or has been revoked.");
  if (*scope < *route.scope) {
    throw Problem(403, "forbidden",
                  std::string("This needs a key with the scope ") + enum_name(*route.scope) + '.');
  }
  request.scope = *scope;
  handler(std::move(request), respond);
}

}  // namespace

Router::Router(Routes routes, const std::string& database_url, const std::string& admin_key)
    : routes_(std::move(routes)),
      keys_(admin_key),
      pool_(database_url, 1),
      strangers_pool_(database_url, 1) {}

const Route& Router::match(HttpRequest& request) const {
  const auto url = boost::urls::parse_origin_form(request.target);
  if (!url) throw Problem(400, "malformed_url", "The path or query needs percent-encoding.");
  const auto decoded = url->segments();
  const std::vector<std::string> segments(decoded.begin(), decoded.end());

  // Uptime checkers ask with HEAD. The connection leaves the body out.
  const std::string_view method =
      request.method == "HEAD" ? "GET" : std::string_view(request.method);
  std::set<std::string_view> allowed;
  for (const Route& route : routes_) {
    std::optional<NamedValues> parameters = fit(route.path, segments);
    if (!parameters) continue;
    if (route.method != method) {
      allowed.insert(route.method);
      continue;
    }
    request.route = route.path;
    request.path = std::move(*parameters);
    for (const auto& parameter : url->params()) {
      request.query.emplace_back(parameter.key, parameter.value);
    }
    return route;
  }
  if (allowed.empty()) throw not_found("route");
  throw WrongMethod(fmt::format("{}", fmt::join(allowed, ", ")));
}

void Router::dispatch(const Route& route, HttpRequest request, const Respond& respond) {
  run_if_allowed(route, route.handler, std::move(request), respond);
}

void Router::check_key(const Route& route, const std::string& authorization,
                       const Respond& respond) {
  static const Handler agree = [](const HttpRequest&, const Respond& agreed) { agreed({200}); };
  run_if_allowed(route, agree, {.headers = {{"Authorization", authorization}}, .route = route.path},
                 respond);
}

void Router::run_if_allowed(const Route& route, const Handler& handler, HttpRequest request,
                            const Respond& respond) {
  if (!route.scope) return handler(std::move(request), respond);
  std::string digest = digest_of_key_in(request);
  if (const auto scope = keys_.known_scope(digest)) {
    return run_as(scope, route, handler, std::move(request), respond);
  }
  DatabasePool& pool = keys_.has_been_valid(digest) ? pool_ : strangers_pool_;
  blocking_then(pool, [this, &route, &handler, digest](const HttpRequest& same, Database& database,
                                                       const Respond& later) {
    run_as(keys_.look_up(database, digest), route, handler, same, later);
  })(std::move(request), respond);
}

}  // namespace ordercast
