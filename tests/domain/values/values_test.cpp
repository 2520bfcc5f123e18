#include <gtest/gtest.h>

#include "domain/values/amounts.hpp"
#include "domain/values/currency.hpp"
#include "domain/values/id.hpp"
#include "domain/values/time.hpp"

namespace ordercast::test {
namespace {

TEST(Money, ArithmeticNeverLeavesTheRange) {
  EXPECT_EQ((Money(1999).times(3) - Money(7)).count(), 5990);
  EXPECT_THROW(Money(-1), InvalidValue);
  EXPECT_THROW(Money(1) - Money(2), InvalidValue);
  EXPECT_THROW(Money(Money::most) + Money(1), InvalidValue);
  // 2^32 * 2^32 wraps to exactly zero in 64 bits.
  EXPECT_THROW(Money(std::int64_t{1} << 32).times(std::int64_t{1} << 32), InvalidValue);
}

TEST(Sku, IsOneTrimmedLineOfUtf8) {
  EXPECT_EQ(Sku("0017/é 'x'").text(), "0017/é 'x'");
  for (const std::string& bad : {std::string(), std::string(" a"), std::string("a\n"),
                                 std::string("a\0b", 3), std::string("\xff"), std::string("\xc3"),
                                 std::string("\xed\xa0\x80"), std::string(256, 'a')}) {
    EXPECT_THROW(Sku{bad}, InvalidValue) << bad;
  }
}

TEST(Currency, IsAnIsoCodeInCapitals) {
  EXPECT_EQ(Currency("JPY").text(), "JPY");
  for (const char* bad : {"usd", "US", "DOLLAR", "D U", "UDS"})
    EXPECT_THROW(Currency{bad}, InvalidValue);
}

TEST(Id, ReadsEitherCaseAndWritesLowerCase) {
  EXPECT_EQ(OrderId("0190A1B2-C3D4-7E5F-8A6B-7C8D9E0F1A2B").text(),
            "0190a1b2-c3d4-7e5f-8a6b-7c8d9e0f1a2b");
  EXPECT_THROW(OrderId("42"), InvalidValue);
}

TEST(Time, ReadsAnyOffsetAndWritesUtc) {
  const auto normal = [](const char* text) { return format_time(parse_time(text)); };
  EXPECT_EQ(normal("2027-01-01T00:30:00+05:30"), "2026-12-31T19:00:00.000000Z");
  EXPECT_EQ(normal("2027-01-01t00:00:00.5z"), "2027-01-01T00:00:00.500000Z");
  EXPECT_EQ(normal("2027-01-01T00:00:00.123456789-01:00"), "2027-01-01T01:00:00.123456Z");
  EXPECT_EQ(normal("0001-10-09T23:59:07.000010Z"), "0001-10-09T23:59:07.000010Z");
  for (const char* bad :
       {"", "2027-01-01", "2027-01-01T00:00:00", "2027-02-30T00:00:00Z", "2027-01-01T25:00:00Z",
        "2027-01-01T00:00:60Z", "2027-1-1T0:0:0+00:00", "2027-01-01T00:00:00.Z",
        "2027-01-01T00:00:00 Z", "2027-01-01T00:00:00+24:00", "2027-01-01T00:00:00+01:60",
        "0001-01-01T00:00:00+01:00", "2027-01-01T00:00:00.123", "2027-01-01T00:00:00Z and more"}) {
    EXPECT_THROW(parse_time(bad), InvalidValue) << bad;
  }
}

}  // namespace
}  // namespace ordercast::test
