#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

struct AuditFinding {
  std::string check;
  std::int64_t breaches = 0;
  // The first hundred.
  std::vector<std::string> examples;
};

// Is told of each step as it begins, counting from 1.
using AuditProgress = std::function<void(std::size_t step, std::size_t steps)>;

// Runs every query in checks/ on one snapshot, so it is sound while the service is writing.
// The queries share no code with the rules that they check.
std::vector<AuditFinding> audit(Database& database, const AuditProgress& report = {});

}  // namespace ordercast
