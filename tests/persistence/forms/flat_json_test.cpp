#include "persistence/forms/flat_json.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "domain/limits.hpp"
#include "domain/values/invalid_value.hpp"

namespace ordercast::test {
namespace {

using namespace std::string_literals;

TEST(FlatJson, ReadsTheSameAsATree) {
  for (const char* text :
       {"null", "-0.1e-7", R"("\ud83d\ude00 é\n")", "[[], {}, [[1], 2], true]",
        R"({"a": {"b": [1, {"": false}]}, "c": 18446744073709551615, "c": 2})"}) {
    EXPECT_EQ(FlatJson().read(text).tree(), nlohmann::json::parse(text));
  }
}

TEST(FlatJson, RefusesWhatCannotBeStored) {
  for (const std::string& text : {""s, "{"s, "1 2"s, "1\0"s, R"("\u0000")"s, R"({"\u0000": 1})"s,
                                  R"("\udc00")"s, "\"\xff\""s, std::string(1'000'000, '[')}) {
    EXPECT_EQ(FlatJson().try_read(text), nullptr) << text.substr(0, 20);
  }
}

}  // namespace
}  // namespace ordercast::test
