#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace ordercast {

// Tells on standard error how far long work has come. Work that ends within a second stays silent.
class ProgressLines {
 public:
  ProgressLines();

  // The latest is printed each second if it is new, and every ten seconds if it is not.
  void note(std::string line);
  // Is printed at once.
  void announce(std::string line);

 private:
  void print_latest();

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::condition_variable_any stopping_;
  std::string latest_;
  std::string printed_;
  int silent_seconds_ = 0;
  std::jthread ticker_;
};

}  // namespace ordercast
