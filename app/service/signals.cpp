#include "app/service/signals.hpp"

#include <csignal>

namespace ordercast {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void hold_stop_signals() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool stop_signal_within(std::chrono::milliseconds time) {
  const sigset_t signals = stop_signals();
  const timespec patience{time.count() / 1000, time.count() % 1000 * 1'000'000};
  return sigtimedwait(&signals, nullptr, &patience) > 0;
}

void wait_for_stop_signal() {
  while (!stop_signal_within(std::chrono::hours(1))) continue;
}

}  // namespace ordercast
