#pragma once

#include <string>
#include <vector>

#include "domain/alarm/operator_alarm.hpp"
#include "persistence/database/database.hpp"

namespace ordercast {

std::vector<OperatorAlarm> raised_alarms(Database& database);
std::vector<std::string> endpoints_with_dead_letters(Database& database);

}  // namespace ordercast
