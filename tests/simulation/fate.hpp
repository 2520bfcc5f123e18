#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "domain/values/id.hpp"
#include "domain/values/time.hpp"

namespace ordercast::test {

// What all parts of one simulation share: the dice, the clock and the verdict.
class Fate {
 public:
  explicit Fate(std::uint64_t seed) : dice_(seed), fault_factor_(below(4)) {}

  // Not a standard distribution, whose results differ between libraries.
  std::size_t below(std::size_t bound) { return dice_() % bound; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }
  auto& any_of(auto& items) { return *std::next(items.begin(), below(items.size())); }

  // Takes a random one out.
  template <class Item>
  Item draw(std::vector<Item>& items) {
    std::swap(any_of(items), items.back());
    Item item = std::move(items.back());
    items.pop_back();
    return item;
  }

  Uuid uuid() {
    Uuid uuid;
    for (std::uint8_t& byte : uuid) byte = dice_();
    return uuid;
  }

  // Whether this fault happens now. Some seeds have many, and some none.
  bool strikes(const char* fault, std::size_t one_in_about) {
    if (!has_faults || below(one_in_about * 2) >= fault_factor_) return false;
    note(fault);
    return true;
  }

  void note(const std::string& happening) { ++happenings[happening]; }

  template <class... Values>
  void require(bool holds, fmt::format_string<Values...> text, Values&&... values) {
    if (!holds) breaches.push_back(fmt::format(text, std::forward<Values>(values)...));
  }

  // Equal for two runs only if they drew the same numbers.
  std::uint64_t fingerprint() { return dice_(); }

  Time now = parse_time("2027-01-01T00:00:00Z");
  bool has_faults = true;
  std::map<std::string, std::int64_t> happenings;
  std::vector<std::string> breaches;

 private:
  std::mt19937_64 dice_;
  std::size_t fault_factor_;
};

}  // namespace ordercast::test
