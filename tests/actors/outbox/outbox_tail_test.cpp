#include "actors/outbox/outbox_tail.hpp"

#include <gmock/gmock.h>

namespace ordercast::test {
namespace {

using testing::ElementsAre;

Time second_number(Position number) {
  return Time(std::chrono::seconds(number));
}

// Each event happens in the second of its position.
struct TailOfEvents : testing::Test {
  void append(Position position) {
    tail.append({keep_event({.position = position, .type = "t", .time = second_number(position)})});
  }

  // The positions that come from memory.
  std::vector<Position> remembered_after(Position after) const {
    const auto nothing_stored = [](const auto&...) { return SharedEvents(); };
    std::vector<Position> positions;
    for (const SharedEvent& event : tail.read_types(nothing_stored, {"t"}, after, 100).events) {
      positions.push_back(event->position);
    }
    return positions;
  }

  OutboxTail tail;
};

TEST_F(TailOfEvents, SendsAReaderOfForgottenEventsToTheDatabase) {
  for (const Position position : {1, 2, 3}) append(position);
  EXPECT_THAT(remembered_after(0), ElementsAre(1, 2, 3));

  tail.forget_before(second_number(2));
  EXPECT_THAT(remembered_after(0), ElementsAre());
  EXPECT_THAT(remembered_after(1), ElementsAre(2, 3));
}

TEST_F(TailOfEvents, GoesOnFromItsHeadAfterForgettingEverything) {
  for (const Position position : {1, 2}) append(position);
  tail.forget_before(second_number(10));
  EXPECT_EQ(tail.head(), 2);

  append(3);
  EXPECT_THAT(remembered_after(1), ElementsAre());
  EXPECT_THAT(remembered_after(2), ElementsAre(3));
}

}  // namespace
}  // namespace ordercast::test
