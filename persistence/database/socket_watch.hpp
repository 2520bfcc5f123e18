#pragma once

#include <atomic>
#include <chrono>

namespace ordercast {

// libpq waits for ever on a server that has frozen, or a reply that a proxy has swallowed. This
// shuts the socket down from another thread, which makes the waiting call fail.
class SocketWatch {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  explicit SocketWatch(int socket);
  SocketWatch(const SocketWatch&) = delete;
  ~SocketWatch();

  // The socket is shut down if this object lives for longer than `patience`.
  class Wait {
   public:
    Wait(SocketWatch& watch, std::chrono::seconds patience) : watch_(watch) {
      watch_.deadline_ = Deadline::clock::now() + patience;
    }
    Wait(const Wait&) = delete;
    ~Wait() { watch_.deadline_ = Deadline::max(); }

   private:
    SocketWatch& watch_;
  };

  void shut_down_if_late() const;

 private:
  // A duplicate, because libpq closes its own on an error and the number could be used again.
  int socket_;
  std::atomic<Deadline> deadline_ = Deadline::max();
};

}  // namespace ordercast
