#pragma once

#include <cstdint>
#include <stdexcept>

namespace ordercast::schemas {

struct TooComplex : std::runtime_error {
  TooComplex() : std::runtime_error("takes too many steps to check") {}
};

// A small schema can describe exponential work, so all work on schemas draws on one of these.
class Budget {
 public:
  explicit Budget(std::int64_t steps) : steps_(steps) {}

  void spend(std::size_t steps = 1) {
    steps_ -= std::int64_t(steps);
    if (steps_ < 0) throw TooComplex();
  }

 private:
  std::int64_t steps_;
};

// One level of a recursion that must not outgrow the stack.
class Descent {
 public:
  Descent(int& depth, int most) : depth_(depth) {
    if (depth_ == most) throw TooComplex();
    ++depth_;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

 private:
  int& depth_;
};

}  // namespace ordercast::schemas
