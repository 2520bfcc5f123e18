#include "persistence/inspection/operator_log.hpp"

#include "persistence/system/log.hpp"

namespace ordercast {

void log_operator_action(Database& database, const OperatorAction& action) {
  spdlog::info("the key '{}' has asked for {} of {}", action.key_name, action.action,
               action.target);
  database.run("INSERT INTO operator_actions (key_name, action, target) VALUES ($1, $2, $3)",
               action.key_name, action.action, action.target);
}

std::vector<OperatorAction> list_operator_actions(Database& database,
                                                  std::optional<std::int64_t> before,
                                                  std::size_t limit) {
  std::vector<OperatorAction> actions;
  for (Row& row : database.run(R"sql(
    SELECT key_name, action, target, id, taken_at FROM operator_actions
    WHERE id < $1 ORDER BY id DESC LIMIT $2
  )sql",
                               before.value_or(INT64_MAX), limit)) {
    actions.push_back({row.take(0), row.take(1), row.take(2), row.integer(3), row.time(4)});
  }
  return actions;
}

}  // namespace ordercast
