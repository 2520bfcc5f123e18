#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ordercast::fuzz {

// A file in this folder that defines one of these is a target of scripts/fuzz. `run` may throw a
// Problem or an InvalidValue, which are refusals; anything else that it throws is a finding.
struct Target {
  Target(std::string name, std::vector<std::string> seeds,
         std::function<void(std::string_view)> run);

  std::string name;
  std::vector<std::string> seeds;
  std::function<void(std::string_view)> run;
};

// Ends the program with a finding unless `holds`.
void check(bool holds, std::string_view property);

// Takes the first line off `text`.
std::string take_line(std::string_view& text);

}  // namespace ordercast::fuzz
