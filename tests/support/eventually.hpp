#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace ordercast::test {

// Waits for a condition. The patience only bounds a failing test; it is never a speed check.
[[nodiscard]] inline bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto end = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(10ms);
  }
  return true;
}

}  // namespace ordercast::test
