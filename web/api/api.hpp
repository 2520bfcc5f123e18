#pragma once

#include <string>

#include "actors/core/core.hpp"
#include "web/http/route.hpp"

// The routes of the order core, by subject.
namespace ordercast {

// What the handlers work with.
struct Api {
  Core& core;
  DatabasePool& pool;
  bool has_sandbox_payments = false;
  bool has_stripe = false;
};

// The committed payment that the path's {id} names, or a 404.
Snapshot payment_in_path(const HttpRequest& http, Database& database);

Routes order_routes(const Api& api);
Routes payment_routes(const Api& api);
Routes stock_routes(const Api& api);
Routes back_office_routes(const Api& api);
Routes operation_routes(const Api& api);

}  // namespace ordercast
