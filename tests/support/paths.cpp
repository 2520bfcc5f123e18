#include "tests/support/paths.hpp"

namespace ordercast::test {

std::string binary_path() {
  return ORDERCAST_BINARY;
}

std::string source_path(const std::string& relative) {
  return ORDERCAST_SOURCE "/" + relative;
}

}  // namespace ordercast::test
