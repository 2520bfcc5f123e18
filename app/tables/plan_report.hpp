#pragma once

#include <nlohmann/json_fwd.hpp>

#include "domain/tables/plan.hpp"

namespace ordercast::tables {

struct PlanReport {
  std::string name;
  const Schema& schema;
  Plan plan;
  Replication replication;
  std::string cql;
};

void print_plan(const PlanReport& report);
nlohmann::json plan_view(const PlanReport& report);

}  // namespace ordercast::tables
