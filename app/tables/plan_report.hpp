#pragma once

#include "domain/tables/plan.hpp"

namespace ordercast::tables {

void print_plan(const Schema& schema, const Plan& plan);
void print_replication(const Replication& replication, const Plan& plan);

}  // namespace ordercast::tables
