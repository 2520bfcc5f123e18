#pragma once

#include <random>

#include "app/demo/tour.hpp"

namespace ordercast::demo {

// The reference of the order that the accounts department chokes on.
constexpr std::string_view unlucky_reference = "A-1002";

// A steady trade, a declined card, and a flash sale in every round.
class Shoppers {
 public:
  explicit Shoppers(Tour& tour);

  void act(Moment now);

 private:
  enum class Fate { gets_a_parcel, walks_away, is_declined, pays_slowly, changes_mind };

  nlohmann::json basket(nlohmann::json lines);
  nlohmann::json everyday_basket();
  void check_out(const nlohmann::json& order, Fate fate, const std::string& news = "");
  void run_flash_sale(Moment in_round);
  std::size_t below(std::size_t bound) { return random_() % bound; }

  Tour& tour_;
  int last_reference_ = 1000;
  std::minstd_rand random_{std::random_device()()};
};

}  // namespace ordercast::demo
