#pragma once

#include <gmock/gmock.h>

#include "domain/tables/invalid_input.hpp"
#include "domain/tables/schema.hpp"

namespace ordercast::tables::test {

using namespace std::chrono_literals;
using namespace std::string_literals;

inline const Time noon = std::chrono::sys_days(std::chrono::year(2027) / 3 / 10) + 12h;

// A device's samples, newest first, in buckets of a day.
inline TableDefinition samples() {
  using enum ValueType;
  return {.name = "samples",
          .columns = {{"device", text},
                      {"at", timestamp},
                      {"id", bigint},
                      {"count", bigint},
                      {"note", text},
                      {"metric", real, true}},
          .partition_key = {"device"},
          .bucket = Bucketing{"at", BucketWidth::day},
          .clustering = {{"at", Order::descending}, {"id", Order::ascending}}};
}

// Matches a function that throws InvalidInput for this place, with these words.
inline auto is_refused_at(const std::string& pointer, const std::string& words = "") {
  return testing::Throws<InvalidInput>(
      testing::AllOf(testing::Field(&InvalidInput::pointer, pointer),
                     testing::Property(&InvalidInput::what, testing::HasSubstr(words))));
}

}  // namespace ordercast::tables::test
