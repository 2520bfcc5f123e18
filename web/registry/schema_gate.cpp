#include "web/registry/schema_gate.hpp"

#include "persistence/registry/registry.hpp"
#include "persistence/schemas/limits.hpp"
#include "web/http/problem.hpp"

namespace ordercast {

SchemaGate::SchemaGate(Database& database, std::size_t body_bytes)
    : database_(database),
      budget_(limits::validation_steps +
              limits::validation_steps_per_byte * std::int64_t(body_bytes)) {}

const std::optional<schemas::Schema>& SchemaGate::schema_for(const std::string& type) {
  if (!schemas_.contains(type)) schemas_.emplace(type, schemas::enforced_schema(database_, type));
  return schemas_.at(type);
}

void SchemaGate::check(const std::string& type, const nlohmann::json& data,
                       const std::string& pointer) {
  const std::optional<schemas::Schema>& schema = schema_for(type);
  if (!schema) return;
  if (const auto violation = schema->violation_in(data, budget_)) {
    Problem problem = invalid_field(pointer + violation->pointer, violation->detail);
    throw Problem(problem.status, "schema_violation", problem.detail, problem.errors);
  }
}

}  // namespace ordercast
