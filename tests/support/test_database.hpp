#pragma once

#include <string>

namespace ordercast::test {

// The URL of a new, empty database on a real PostgreSQL that lives as long as this test program.
std::string empty_database();

// The same with the schema in place.
std::string migrated_database();

// A copy of a database that nothing is connected to.
std::string copy_of_database(const std::string& url);

}  // namespace ordercast::test
