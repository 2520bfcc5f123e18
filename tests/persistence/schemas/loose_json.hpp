#pragma once

#include <algorithm>
#include <string>

#include <gmock/gmock.h>

#include "persistence/compatibility/compatibility.hpp"
#include "persistence/schemas/values.hpp"

namespace ordercast::schemas {

// JSON written with single quotes, so that a table of cases needs no raw strings.
inline Json loose(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return Json::parse(text);
}

inline Schema loose_schema(const std::string& text) {
  return Schema(loose(text).dump());
}

inline std::vector<std::string> rules_of(const std::vector<Finding>& findings) {
  std::vector<std::string> rules;
  rules.reserve(findings.size());
  for (const Finding& finding : findings) rules.push_back(finding.rule + ' ' + finding.path);
  return rules;
}

}  // namespace ordercast::schemas
