#pragma once

#include <nlohmann/json_fwd.hpp>

#include "domain/tables/definition.hpp"

// A definition as users write it.
namespace ordercast::tables {

// Checks the shape only; Schema checks the rest. Throws a Problem or InvalidInput.
TableDefinition definition_in(std::string name, const nlohmann::json& body);
nlohmann::json definition_view(const TableDefinition& table);

}  // namespace ordercast::tables
