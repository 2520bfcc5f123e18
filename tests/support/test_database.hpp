#pragma once

#include <string>

namespace ordercast::test {

// The URL of a new, empty database on a real PostgreSQL that lives as long as this test program.
std::string empty_database();

// The same with the schema in place.
std::string migrated_database();

}  // namespace ordercast::test
