#include "actors/inspection/trouble_finder.hpp"

#include <gtest/gtest.h>

namespace ordercast::test {
namespace {

// The second, from 0, at which the alarm is first wanted; -1 if not within five minutes.
int first_alarm(const std::function<std::int64_t(int)>& lag_at) {
  TroubleFinder finder;
  for (int second = 0; second < 300; ++second) {
    if (!finder.observe({.readers = {{"ledger", 0, lag_at(second)}}}).empty()) return second;
  }
  return -1;
}

TEST(TroubleFinder, OnlyALagThatIsLargeAndKeepsGrowingIsAlarming) {
  EXPECT_EQ(first_alarm([](int second) { return 2'000 + second; }), 30);
  EXPECT_EQ(first_alarm([](int second) { return second; }), -1);
  EXPECT_EQ(first_alarm([](int second) { return 1'000'000 - second; }), -1);
  EXPECT_EQ(first_alarm([](int second) { return second % 20 * 5'000; }), -1);
}

TEST(TroubleFinder, ALagAlarmStandsUntilTheReaderHasCaughtUp) {
  const std::set<AlarmId> raised{AlarmId("growing_lag:ledger")};
  TroubleFinder finder;
  EXPECT_EQ(finder.observe({.readers = {{"ledger", 0, 1'001}}, .raised = raised}).size(), 1);
  EXPECT_EQ(finder.observe({.readers = {{"ledger", 0, 10}}, .raised = raised}).size(), 0);
}

TEST(TroubleFinder, RestartsAreForgottenAfterFiveMinutes) {
  TroubleFinder finder;
  EXPECT_TRUE(finder.observe({.restarts = {{"order", 4}}}).empty());
  int seconds = 0;
  while (seconds < 1'000 && !finder.observe({.restarts = {{"order", 5}}}).empty()) ++seconds;
  EXPECT_EQ(seconds, 299);
}

}  // namespace
}  // namespace ordercast::test
