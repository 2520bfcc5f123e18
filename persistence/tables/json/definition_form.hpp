#pragma once

#include "domain/tables/definition.hpp"

// A definition as the catalogue stores it.
namespace ordercast::tables {

std::string definition_form(const TableDefinition& definition);
TableDefinition definition_from_form(const std::string& form);

}  // namespace ordercast::tables
