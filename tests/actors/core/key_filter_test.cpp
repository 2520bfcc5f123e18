#include "actors/core/key_filter.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

namespace ordercast::test {
namespace {

// A filter beside the keys that it stands for.
struct FilteredKeys {
  explicit FilteredKeys(std::size_t most_bytes) : filter(most_bytes) {}

  void store_unseen(int count) {
    for (; count > 0; --count) stored.insert(next_key());
  }
  void store_one() { filter.add(*stored.insert(next_key()).first); }

  // False if it wants none.
  bool list_a_page() {
    const std::optional<std::string> after = filter.ask_for_page();
    if (!after) return false;
    std::vector<std::string> page;
    for (auto key = stored.upper_bound(*after); key != stored.end() && page.size() < 500; ++key) {
      page.push_back(*key);
    }
    // A commit that the page has just missed.
    store_one();
    filter.add_page(page);
    return true;
  }

  bool holds_all() const {
    return std::ranges::all_of(stored, [&](const auto& key) { return filter.may_hold(key); });
  }
  int doubts_per_thousand() const {
    int doubts = 0;
    for (int i = 0; i < 1'000; ++i) doubts += int(filter.may_hold("new " + std::to_string(i)));
    return doubts;
  }
  std::string next_key() const { return std::to_string(stored.size() * 7'919 % 1'000'003); }

  KeyFilter filter;
  std::set<std::string> stored;
};

TEST(KeyFilter, RulesNothingOutUntilItHasSeenEveryKey) {
  FilteredKeys keys(limits::key_filter_bytes);
  keys.store_unseen(3'000);
  do {
    ASSERT_EQ(keys.doubts_per_thousand(), 1'000);
    ASSERT_TRUE(keys.list_a_page());
  } while (keys.filter.may_hold("new"));
  EXPECT_TRUE(keys.holds_all());
  EXPECT_LT(keys.doubts_per_thousand(), 10);
}

TEST(KeyFilter, LosesNoKeyAsItGrows) {
  FilteredKeys keys(limits::key_filter_bytes);
  keys.store_unseen(40'000);
  int listings = 0;
  while (keys.stored.size() < 300'000) {
    listings += int(keys.list_a_page());
    while (keys.list_a_page()) continue;
    keys.store_one();
  }
  EXPECT_EQ(listings, 2);
  EXPECT_TRUE(keys.holds_all());
  EXPECT_LT(keys.doubts_per_thousand(), 60);
}

TEST(KeyFilter, LearnsEveryKeyAgainAfterForgetting) {
  FilteredKeys keys(limits::key_filter_bytes);
  keys.store_unseen(3'000);
  while (keys.list_a_page()) continue;
  keys.filter.forget_if_over(limits::key_filter_bytes);
  EXPECT_FALSE(keys.list_a_page());

  keys.filter.forget_if_over(0);
  EXPECT_EQ(keys.doubts_per_thousand(), 1'000);
  while (keys.list_a_page()) continue;
  EXPECT_TRUE(keys.holds_all());
  EXPECT_LT(keys.doubts_per_thousand(), 10);
}

TEST(KeyFilter, DoesNotForgetWhileAPageIsOnItsWay) {
  KeyFilter filter;
  filter.ask_for_page();
  filter.add_page({"a"});
  ASSERT_EQ(filter.ask_for_page(), "a");
  filter.forget_if_over(0);
  filter.add_page({});
  EXPECT_TRUE(filter.may_hold("a"));
}

TEST(KeyFilter, DoubtsEveryKeyOnceThereAreTooMany) {
  FilteredKeys keys(1'024);
  keys.store_unseen(3'000);
  while (keys.list_a_page()) continue;
  keys.store_one();
  EXPECT_EQ(keys.doubts_per_thousand(), 1'000);
}

}  // namespace
}  // namespace ordercast::test
