#include <gtest/gtest.h>

#include "web/server/backlog.hpp"
#include "web/server/refusal_pace.hpp"

namespace ordercast::test {
namespace {

const Backlog::Instant some_moment{std::chrono::hours(1)};

// One request from each. Returns how many were refused.
std::size_t pass_over(Backlog& backlog, std::size_t connections, Backlog::Instant now) {
  std::size_t refused = 0;
  for (Backlog::Pass& last_heard : std::vector<Backlog::Pass>(connections)) {
    refused += std::size_t(backlog.add(last_heard, now));
  }
  backlog.end_pass();
  return refused;
}

TEST(Backlog, TakesABurstWholeAndKeepsPassesShortAfterALargerOne) {
  Backlog backlog;
  EXPECT_EQ(pass_over(backlog, limits::backlog, some_moment), 0);
  EXPECT_EQ(pass_over(backlog, limits::backlog + 3, some_moment), 3);
  EXPECT_EQ(pass_over(backlog, limits::overloaded_backlog + 5, some_moment), 5);
  EXPECT_EQ(pass_over(backlog, limits::backlog, some_moment + limits::overload_memory), 0);
}

TEST(Backlog, CountsABusyConnectionOnce) {
  Backlog backlog;
  Backlog::Pass last_heard = 0;
  for (std::size_t i = 0; i < 2 * limits::backlog; ++i) {
    ASSERT_FALSE(backlog.add(last_heard, some_moment));
  }
}

TEST(RefusalPace, NoTurnComesLaterThanItsRetryAfter) {
  RefusalPace pace;
  EXPECT_EQ(pace.next_turn(some_moment, 1).start, some_moment);
  EXPECT_GT(pace.next_turn(some_moment, 1).start, some_moment);
  for (int i = 0; i < 10 * limits::refusals_per_second; ++i) {
    const RefusalPace::Turn turn = pace.next_turn(some_moment, 1);
    ASSERT_LE(turn.start, some_moment + turn.retry_after);
  }
  EXPECT_EQ(pace.next_turn(some_moment, 1).retry_after, limits::longest_refusal_pause);

  const auto later = some_moment + 2 * limits::longest_refusal_pause;
  const RefusalPace::Turn calm = pace.next_turn(later, 1);
  EXPECT_EQ(calm.start, later);
  EXPECT_EQ(calm.retry_after, limits::shortest_retry_after);
}

TEST(RefusalPace, SlackensAsTheBacklogGrowsButOnlySoFar) {
  const auto spacing_at = [](std::size_t backlog) {
    RefusalPace pace;
    pace.next_turn(some_moment, backlog);
    return pace.next_turn(some_moment, backlog).start - some_moment;
  };
  EXPECT_EQ(spacing_at(100), spacing_at(1));
  EXPECT_EQ(spacing_at(256), 2 * spacing_at(1));
  EXPECT_EQ(spacing_at(limits::backlog), 4 * spacing_at(1));
}

}  // namespace
}  // namespace ordercast::test
