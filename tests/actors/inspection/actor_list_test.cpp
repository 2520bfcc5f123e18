#include "actors/inspection/actor_list.hpp"

#include <gmock/gmock.h>

namespace ordercast::test {
namespace {

TEST(ActorList, PagesThroughTheDeepestMailboxesOfTwoHundredThousand) {
  Census census;
  ActorKind& kind = census.kind("inventory", ActorRole::aggregate);
  std::list<ActorKind::Enrolment> actors;
  for (int number = 0; number < 200'000; ++number) {
    Probe& probe = *actors.emplace_back(kind, "sku-" + std::to_string(number)).probe;
    probe.start(nullptr);
    for (int mail = 0; number % 20'000 == 0 && mail < number / 20'000; ++mail) probe.note_arrival();
  }
  actors.pop_front();
  const auto ids_in = [](const ActorList& list) {
    std::vector<std::string> ids;
    ids.reserve(list.page.size());
    for (const ListedActor& actor : list.page) ids.push_back(actor.probe->id);
    return ids;
  };
  const ActorList second_page =
      list_actors({.kinds = {&kind}, .order = ActorOrder::mailbox, .offset = 2, .limit = 2});
  EXPECT_THAT(ids_in(second_page), testing::ElementsAre("sku-140000", "sku-120000"));
  EXPECT_EQ(second_page.total, 199'999);
  EXPECT_EQ(list_actors({.kinds = {&kind}, .search = "U-19999", .limit = 5}).total, 11);
  EXPECT_EQ(kind.find("sku-0"), nullptr);
  EXPECT_EQ(kind.find("sku-199999"), actors.back().probe);
}

}  // namespace
}  // namespace ordercast::test
