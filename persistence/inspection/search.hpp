#pragma once

#include <string>
#include <vector>

#include "domain/values/text.hpp"
#include "persistence/database/database.hpp"

namespace ordercast {

struct SearchHit {
  std::string type;
  std::string id;
  // What the text turned out to be.
  std::string matched;
};

// Exact matches first. Each way of matching gives at most a few.
std::vector<SearchHit> search(Database& database, const Label& text);

}  // namespace ordercast
