#pragma once

#include <string>
#include <string_view>

namespace ordercast {

// What a person should do about an item of this kind on the attention list.
std::string_view advice_on(const std::string& kind);

}  // namespace ordercast
