#pragma once

#include <string>

// Only paths.cpp is compiled with these, so that other tests compile alike in every checkout.
namespace ordercast::test {

// The `ordercast` that was built beside the tests.
std::string binary_path();

// A file of the source tree, given from its root.
std::string source_path(const std::string& relative);

}  // namespace ordercast::test
