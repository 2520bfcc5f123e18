#pragma once

#include <map>

#include "persistence/database/database.hpp"
#include "persistence/schemas/schema.hpp"

namespace ordercast {

// Holds the data in one request to the schemas that are registered under its types' names.
class SchemaGate {
 public:
  // The work that it may do grows with the request's size.
  SchemaGate(Database& database, std::size_t body_bytes);

  bool has_schema(const std::string& type) { return schema_for(type).has_value(); }
  // Throws a 422 that names the failing place, under `pointer`. A type without a schema passes.
  void check(const std::string& type, const nlohmann::json& data, const std::string& pointer);

 private:
  const std::optional<schemas::Schema>& schema_for(const std::string& type);

  Database& database_;
  schemas::Budget budget_;
  std::map<std::string, std::optional<schemas::Schema>> schemas_;
};

}  // namespace ordercast
