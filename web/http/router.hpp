#pragma once

#include "web/http/key_checker.hpp"
#include "web/http/route.hpp"

namespace ordercast {

// Takes a request to its route's handler, if its key may use that route.
class Router {
 public:
  // `admin_key`, unless empty, is accepted without being stored.
  Router(Routes routes, const std::string& database_url, const std::string& admin_key);

  // Needs no body, and sets the request's route, path and query. Throws a Problem if none fits.
  const Route& match(HttpRequest& request) const;
  void dispatch(const Route& route, HttpRequest request, const Respond& respond);
  // Responds with 200 if the key in that header may use the route now, and does nothing else.
  void check_key(const Route& route, const std::string& authorization, const Respond& respond);

 private:
  void run_if_allowed(const Route& route, const Handler& handler, HttpRequest request,
                      const Respond& respond);

  Routes routes_;
  KeyChecker keys_;
  // Its own, so that slow queries cannot hold up an order's key check.
  DatabasePool pool_;
  // For keys that have not been valid before, so that a flood of guesses holds up no other.
  DatabasePool strangers_pool_;
};

}  // namespace ordercast
