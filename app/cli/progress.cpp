#include "app/cli/progress.hpp"

#include <iostream>

#include <fmt/core.h>

namespace ordercast {

ProgressLines::ProgressLines()
    : ticker_([this](const std::stop_token& stop) {
        constexpr int longest_silence_seconds = 10;
        std::unique_lock lock(mutex_);
        while (!stopping_.wait_for(lock, stop, std::chrono::seconds(1),
                                   [&] { return stop.stop_requested(); })) {
          if (latest_.empty()) continue;
          if (latest_ != printed_ || ++silent_seconds_ == longest_silence_seconds) print_latest();
        }
      }) {}

void ProgressLines::note(std::string line) {
  const std::lock_guard lock(mutex_);
  latest_ = std::move(line);
}

void ProgressLines::announce(std::string line) {
  const std::lock_guard lock(mutex_);
  latest_ = std::move(line);
  print_latest();
}

void ProgressLines::print_latest() {
  const auto elapsed = floor<std::chrono::seconds>(std::chrono::steady_clock::now() - start_);
  // A stream, because a closed standard error must not end the work.
  std::cerr << fmt::format("{:4} s  {}\n", elapsed.count(), latest_);
  printed_ = latest_;
  silent_seconds_ = 0;
}

}  // namespace ordercast
