#pragma once

#include <random>

#include "app/demo/tour.hpp"

namespace ordercast::demo {

// The warehouse's devices, which report into the tables of docs/examples/factory.
class Sensors {
 public:
  explicit Sensors(Tour& tour);

  void act(Moment now);

 private:
  // Adds a record for each device that reports at that time, which is negative before the demo.
  void sample(std::chrono::seconds since_start, nlohmann::json& records);

  Tour& tour_;
  std::minstd_rand random_{std::random_device()()};
};

}  // namespace ordercast::demo
