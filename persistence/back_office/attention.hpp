#pragma once

#include <optional>
#include <string>
#include <vector>

#include "persistence/database/database.hpp"

namespace ordercast {

// Something that a person must look at. It leaves the list when its cause is gone.
struct AttentionItem {
  // Orders the list, and continues it.
  std::string cursor;
  std::string kind;
  std::string subject_type;
  std::string subject_id;
  std::optional<std::string> order_id;
  std::optional<std::string> cause;
};

// Money first, then stock, then what is stuck on its way.
std::vector<AttentionItem> list_attention_items(Database& database, const std::string& after,
                                                std::size_t limit);

}  // namespace ordercast
