#include "domain/values/id.hpp"

#include <bit>

#include <boost/uuid/string_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "domain/values/invalid_value.hpp"

namespace ordercast {

Uuid parse_uuid(std::string_view text) {
  try {
    return std::bit_cast<Uuid>(boost::uuids::string_generator()(text.begin(), text.end()));
  } catch (const std::runtime_error&) {
    throw InvalidValue("must be a UUID");
  }
}

std::string format_uuid(const Uuid& uuid) {
  std::string text(36, '\0');
  to_chars(std::bit_cast<boost::uuids::uuid>(uuid), text.data());
  return text;
}

}  // namespace ordercast
