#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"

// Who has interfered with an actor, a parked reaction or a webhook endpoint.
namespace ordercast {

struct OperatorAction {
  std::string key_name;
  std::string action;
  std::string target;
  // Given when it is stored.
  std::int64_t id = 0;
  Time time;
};

void log_operator_action(Database& database, const OperatorAction& action);
// Newest first.
std::vector<OperatorAction> list_operator_actions(Database& database,
                                                  std::optional<std::int64_t> before,
                                                  std::size_t limit);

}  // namespace ordercast
