#pragma once

#include <string>
#include <string_view>

#include "persistence/database/database.hpp"

namespace ordercast::test {

// Why the data does not fit the type's shipped contract, or holds a field that it lacks. Empty if
// all is well.
std::string breach_of_contract(const std::string& type, std::string_view data);

// The first such breach among the published events in the outbox.
std::string breach_of_contract_in(Database& database);

}  // namespace ordercast::test
