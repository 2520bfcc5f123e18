#pragma once

#include <string>
#include <vector>

#include "persistence/compatibility/compatibility.hpp"

namespace ordercast::schemas {

// An event type is `thing.what_happened`, in lower case and in the past tense. Another spelling of
// an existing name is refused; everything else that is amiss, such as a near-duplicate, is a
// warning.
Verdict check_type_name(const std::string& name, const std::vector<std::string>& existing);

}  // namespace ordercast::schemas
