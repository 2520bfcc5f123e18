#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "persistence/outbox/stored_event.hpp"
#include "persistence/tables/wide_tables.hpp"

// Delivery attempts, in a built-in wide table.
namespace ordercast {

// How one request to an endpoint went.
struct AttemptResult {
  // Zero if there was no response.
  int status = 0;
  // Empty for a success.
  std::string error;
  // The start of the response's body, as UTF-8.
  std::string reply;
  std::chrono::microseconds duration{0};

  bool is_success() const { return error.empty(); }
};

// One event in one request.
struct Attempt {
  std::string endpoint_id;
  Time time;
  Position position;
  std::string event_id;
  std::string event_type;
  // From 1. A probe of a dead endpoint does not count.
  int number;
  AttemptResult result;
};

constexpr std::string_view attempts_table = "webhook_attempts_by_endpoint";

void declare_attempt_log(tables::WideTables& tables, Database& database);
void log_attempts(tables::WideTables& tables, Database& database,
                  const std::vector<Attempt>& attempts);
// At the events at these positions, without the replies.
std::vector<Attempt> find_attempts(tables::WideTables& tables, Database& database,
                                   const std::string& endpoint_id,
                                   const std::set<Position>& positions);

}  // namespace ordercast
