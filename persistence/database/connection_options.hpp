#pragma once

#include <map>
#include <string>

namespace ordercast {

// What a libpq URL or keyword string sets, by keyword. Throws a DatabaseError that quotes nothing
// of it if it is malformed.
std::map<std::string, std::string> connection_options(const std::string& url);

}  // namespace ordercast
