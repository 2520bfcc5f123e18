#include "web/console/console_routes.hpp"

#include <map>

#include "persistence/system/crypto.hpp"
#include "web/http/problem.hpp"

namespace ordercast {
namespace {

const std::map<std::string_view, std::string_view> bundled_files{
#include "console_files.inc"
};

const std::map<std::string_view, std::string> media_types{
    {".css", "text/css; charset=utf-8"},       {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"}, {".svg", "image/svg+xml"},
    {".txt", "text/plain; charset=utf-8"},     {".woff2", "font/woff2"},
};

const NamedValues page_headers{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
     "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'; trusted-types 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"X-Frame-Options", "DENY"},
    // The names stay the same from release to release, so a browser must ask each time.
    {"Cache-Control", "no-cache"},
};

HttpResponse bundled_file(std::string_view name, const HttpRequest& http) {
  const auto file = bundled_files.find(name);
  if (file == bundled_files.end()) throw not_found("file");
  const std::string tag = '"' + to_hex(sha256(file->second)) + '"';
  const std::string* cached = find_value(http.headers, "If-None-Match");
  HttpResponse response{.headers = page_headers};
  response.headers.emplace_back("ETag", tag);
  if (cached != nullptr && cached->contains(tag)) {
    response.status = 304;
  } else {
    response.headers.emplace_back("Content-Type", media_types.at(name.substr(name.rfind('.'))));
    response.body = file->second;
  }
  return response;
}

}  // namespace

Routes console_routes() {
  const auto redirect = [](const HttpRequest&, const Respond& respond) {
    respond({302, "", {{"Location", "/console"}}});
  };
  const auto asset = [](const HttpRequest& http, const Respond& respond) {
    respond(bundled_file(*find_value(http.path, "name"), http));
  };
  const auto page = [](const HttpRequest& http, const Respond& respond) {
    respond(bundled_file("index.html", http));
  };
  Routes routes{{"GET", "/", std::nullopt, redirect},
                {"GET", "/console/assets/{name}", std::nullopt, asset}};
  for (const char* deep_link : {"/console", "/console/", "/console/{page}", "/console/{page}/{a}",
                                "/console/{page}/{a}/{b}"}) {
    routes.push_back({"GET", deep_link, std::nullopt, page});
  }
  return routes;
}

}  // namespace ordercast
