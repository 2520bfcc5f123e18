#include "persistence/database/socket_watch.hpp"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ordercast {
namespace {

struct Watchdog {
  void patrol(const std::stop_token& stop) {
    // It may start before the process has decided which thread takes the signals.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
      never.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
      for (const SocketWatch* watch : watches) watch->shut_down_if_late();
    }
  }

  std::mutex mutex;
  std::set<const SocketWatch*> watches;
};

// Never destroyed, because a static object may hold a connection.
Watchdog& watchdog() {
  static auto& the_one = *new Watchdog;
  static const std::jthread thread([](const std::stop_token& stop) { the_one.patrol(stop); });
  return the_one;
}

}  // namespace

SocketWatch::SocketWatch(int socket) : socket_(fcntl(socket, F_DUPFD_CLOEXEC, 0)) {
  const std::lock_guard lock(watchdog().mutex);
  watchdog().watches.insert(this);
}

SocketWatch::~SocketWatch() {
  const std::lock_guard lock(watchdog().mutex);
  watchdog().watches.erase(this);
  close(socket_);
}

void SocketWatch::shut_down_if_late() const {
  if (Deadline::clock::now() > deadline_.load()) shutdown(socket_, SHUT_RDWR);
}

}  // namespace ordercast
