#include "persistence/inspection/alarms.hpp"

#include "persistence/journal/aggregate_tables.hpp"

namespace ordercast {

std::vector<OperatorAlarm> raised_alarms(Database& database) {
  std::vector<OperatorAlarm> alarms;
  for (const StoredState& state : states_in(database.run(
           "SELECT id, version, state FROM alarms WHERE concern IS NOT NULL ORDER BY id"))) {
    alarms.push_back(*state.decode(kind_of<OperatorAlarm>).as<OperatorAlarm>());
  }
  return alarms;
}

std::vector<std::string> endpoints_with_dead_letters(Database& database) {
  std::vector<std::string> endpoints;
  for (Row& row : database.run(R"sql(
    SELECT id FROM webhook_endpoints
    WHERE EXISTS (SELECT FROM webhook_failures WHERE endpoint_id = id AND next_attempt_at IS NULL)
  )sql")) {
    endpoints.push_back(row.take(0));
  }
  return endpoints;
}

}  // namespace ordercast
