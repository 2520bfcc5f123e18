#include "web/client/name_lookups.hpp"

#include <atomic>
#include <latch>

#include <gmock/gmock.h>

#include "tests/support/eventually.hpp"

namespace ordercast::test {
namespace {

TEST(NameLookups, ANameThatHangsHoldsUpNoOtherAndIsAskedAboutOnce) {
  std::latch name_server_is_back(1);
  std::atomic<int> questions = 0;
  std::atomic<int> slow_answers = 0;
  std::atomic<int> sound_answers = 0;
  EventLoop loop;
  NameLookups names(loop, [&](const std::string& name) {
    ++questions;
    if (name == "slow") name_server_is_back.wait();
    return NameLookups::Found{{name}};
  });
  loop.post([&] {
    for (const char* name : {"slow", "slow", "slow", "sound"}) {
      names.look_up(name, [&](const NameLookups::Found& found) {
        ++(found.addresses.at(0) == "slow" ? slow_answers : sound_answers);
      });
    }
  });
  EXPECT_TRUE(eventually([&] { return sound_answers == 1; }));
  EXPECT_EQ(slow_answers, 0);
  name_server_is_back.count_down();
  EXPECT_TRUE(eventually([&] { return slow_answers == 3; }));
  EXPECT_EQ(questions, 2);
  loop.stop();
}

TEST(NameLookups, TheSystemKnowsLocalhost) {
  EXPECT_THAT(NameLookups::ask_the_system("localhost").addresses, testing::Contains("127.0.0.1"));
}

}  // namespace
}  // namespace ordercast::test
