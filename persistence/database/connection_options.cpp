#include "persistence/database/connection_options.hpp"

#include <libpq-fe.h>

#include "persistence/database/database.hpp"

namespace ordercast {
namespace {

// libpq ends the user and password at the first @ or /. If the password has one, the rest of it is
// taken for the host, port or name, and would be quoted in the complaint about those.
bool has_stray_at_sign(std::string_view url) {
  if (!url.starts_with("postgres")) return false;
  const auto scheme_end = url.find("://");
  if (scheme_end == std::string_view::npos) return false;
  url.remove_prefix(scheme_end + 3);
  const auto first = url.find_first_of("@/");
  if (first == std::string_view::npos) return false;
  const std::string_view rest = url.substr(first + 1);
  return rest.substr(0, rest.find('?')).contains('@');
}

}  // namespace

std::map<std::string, std::string> connection_options(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!parsed || has_stray_at_sign(url)) {
    throw DatabaseError(
        "the URL is not of the form postgresql://USER:PASSWORD@HOST/NAME, with any @, / or % "
        "within a part percent-encoded",
        "08001");
  }
  std::map<std::string, std::string> options;
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) options[option->keyword] = option->val;
  }
  return options;
}

}  // namespace ordercast
