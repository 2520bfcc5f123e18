#include "domain/values/text.hpp"

#include <algorithm>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

void require_prose(std::string_view text, std::size_t most_bytes) {
  namespace utf = boost::locale::utf;
  if (text.size() > most_bytes) {
    throw InvalidValue(fmt::format("must be at most {} bytes long", most_bytes));
  }
  for (const auto* next = text.begin(); next != text.end();) {
    const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
    if (point == utf::illegal || point == utf::incomplete) throw InvalidValue("must be UTF-8");
    if (point == 0) throw InvalidValue("must not contain a NUL character");
  }
}

void require_name(std::string_view text) {
  if (text.empty()) throw InvalidValue("must not be empty");
  require_prose(text, limits::name_bytes);
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; })) {
    throw InvalidValue("must not contain control characters");
  }
  if (text.front() == ' ' || text.back() == ' ') {
    throw InvalidValue("must not start or end with a space");
  }
}

}  // namespace ordercast
