#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

// A system that may send events.
struct InboundSource {
  std::string name;
  std::string secret;
  std::vector<std::string> event_types;
};

// False if the name is taken.
bool create_source(Database& database, const InboundSource& source);
std::optional<InboundSource> find_source(Database& database, const std::string& name);
// By name.
std::vector<InboundSource> list_sources(Database& database, const std::string& after,
                                        std::size_t limit);
// False if there is no such source.
bool delete_source(Database& database, const std::string& name);

}  // namespace ordercast
