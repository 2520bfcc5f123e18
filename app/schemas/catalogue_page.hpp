#pragma once

#include <string>

#include "persistence/contracts/contract.hpp"

namespace ordercast::schemas {

// Such as order.placed.v1.json.
std::string file_name_of(const std::string& type, const Contract& contract);

// The shipped contracts as Markdown, linking to those files.
std::string catalogue_page();

}  // namespace ordercast::schemas
