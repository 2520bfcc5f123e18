#pragma once

#include <atomic>

#include "actors/runtime/alarm.hpp"
#include "domain/webhooks/limits.hpp"
#include "persistence/webhooks/attempt_log.hpp"

namespace ordercast {
namespace messages {
struct LogAttempts {
  std::vector<Attempt> attempts;
};
struct WriteAttempts {};
}  // namespace messages

// Writes the attempt log on its own connection, so that a slow table store slows no delivery.
// The log is a record for people: what cannot be written is dropped, with a warning.
class AttemptLogger {
 public:
  using Handle = ActorOf<messages::LogAttempts, messages::WriteAttempts>;
  using Log = std::function<void(const std::vector<Attempt>&)>;
  static constexpr const char* name = "attempt_logger";

  // The sender adds to `backlog`, and stops sending while it is at limits::unlogged_attempts.
  AttemptLogger(Self<Handle> self, Log log, std::atomic<std::size_t>* backlog)
      : self_(self), log_(std::move(log)), backlog_(*backlog) {}
  ~AttemptLogger() { write(); }

  void on(messages::LogAttempts message) {
    constexpr std::size_t rows_per_write = 2'000;
    std::ranges::move(message.attempts, std::back_inserter(gathered_));
    if (gathered_.size() >= rows_per_write) return write();
    alarm_.set(self_.handle(), limits::progress_interval);
  }

  void on(messages::WriteAttempts) {
    alarm_.reset();
    write();
  }

 private:
  void write() {
    if (gathered_.empty()) return;
    try {
      log_(gathered_);
    } catch (const std::exception& error) {
      spdlog::warn("{} webhook attempts were not logged: {}", gathered_.size(), error.what());
    }
    backlog_ -= gathered_.size();
    gathered_.clear();
  }

  Self<Handle> self_;
  Log log_;
  std::atomic<std::size_t>& backlog_;
  Alarm<messages::WriteAttempts> alarm_;
  std::vector<Attempt> gathered_;
};

}  // namespace ordercast
