#include "domain/tables/key.hpp"

#include "domain/tables/hot_partitions.hpp"
#include "tests/domain/tables/example_tables.hpp"

namespace ordercast::tables::test {
namespace {

// Each value is followed by a second column, which must not disturb the order of the first.
void expect_key_order(ValueType type, const std::vector<Value>& ascending) {
  for (const Order order : {Order::ascending, Order::descending}) {
    const std::array columns{KeyColumn{0, type, order}, KeyColumn{1, ValueType::bigint}};
    std::vector<std::string> keys;
    for (const Value& value : ascending) {
      const Value tail = -std::ssize(keys);
      std::string& key = keys.emplace_back();
      append_to_key(key, columns[0], serialize(type, value));
      append_to_key(key, columns[1], serialize(ValueType::bigint, tail));
      EXPECT_EQ(key_values(columns, key), (std::vector{value, tail}));
    }
    if (order == Order::descending) std::ranges::reverse(keys);
    EXPECT_TRUE(std::ranges::is_sorted(keys)) << name_of(type) << ' ' << name_of(order);
  }
}

TEST(TableKeys, SortAsTheirValuesAndDecodeAgain) {
  using Whole = std::numeric_limits<std::int64_t>;
  expect_key_order(ValueType::bigint, {Whole::min(), -256, -1, 0, 1, 255, 256, Whole::max()});
  expect_key_order(ValueType::real, {-1e300, -1.5, -1e-300, 0.0, 1e-300, 1.5, 1e300});
  expect_key_order(ValueType::boolean, {false, true});
  expect_key_order(ValueType::text, {""s, "B"s, "a"s, "a\x01"s, "ab"s, "z"s, "é"s, "😀"s});
  expect_key_order(ValueType::timestamp, {Time(-1ms), Time(), noon, noon + 1ms});
}

TEST(TableKeys, UuidsSortByVersionAndThoseOfVersionOneByTime) {
  expect_key_order(
      ValueType::uuid,
      {"ffffffff-0000-1000-8000-000000000000"s, "00000000-0001-1000-8000-000000000000"s,
       "00000000-0000-1001-8000-000000000000"s, "f0000000-0000-4000-8000-000000000000"s,
       "00000000-0001-7000-8000-000000000000"s, "00000001-0000-7000-8000-000000000000"s});
}

TEST(TableBuckets, FollowTheCalendar) {
  const auto expect_bucket = [](BucketWidth width, const char* start, const char* end) {
    const Time leap_day = parse_time("2028-02-29T23:30:00Z");
    EXPECT_EQ(bucket_start(width, leap_day), parse_time(start));
    EXPECT_EQ(bucket_end(width, leap_day), parse_time(end));
  };
  expect_bucket(BucketWidth::hour, "2028-02-29T23:00:00Z", "2028-03-01T00:00:00Z");
  expect_bucket(BucketWidth::day, "2028-02-29T00:00:00Z", "2028-03-01T00:00:00Z");
  expect_bucket(BucketWidth::week, "2028-02-28T00:00:00Z", "2028-03-06T00:00:00Z");
  expect_bucket(BucketWidth::month, "2028-02-01T00:00:00Z", "2028-03-01T00:00:00Z");
}

TEST(HotPartitions, FindsTheBusyOneAmongManyAndForgetsItLater) {
  std::vector<StoredRow> rows;
  rows.reserve(20'000);
  for (int i = 0; i < 20'000; ++i) {
    rows.push_back({.partition = {.key = i % 20 == 0 ? "busy" : std::to_string(i)}});
  }
  HotPartitions partitions;
  for (auto first = rows.begin(); first != rows.end(); first += 1'000) {
    partitions.count({first, first + 1'000}, noon);
  }
  const Heat heat = partitions.heat(noon + 70s);
  EXPECT_EQ(heat.writes, 20'000);
  EXPECT_EQ(heat.period, 70s);
  EXPECT_EQ(heat.hottest.at(0).partition.key, "busy");
  EXPECT_NEAR(heat.hottest.at(0).writes, 1'000, 250);
  EXPECT_THAT(partitions.heat(noon + 140s).hottest, testing::IsEmpty());
}

}  // namespace
}  // namespace ordercast::tables::test
