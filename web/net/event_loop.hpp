#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming)
}

namespace ordercast {

// An Asio context and the one thread that runs it, so what runs there needs no locks.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  boost::asio::io_context& context();

  void post(std::function<void()> work);
  void post_after(std::chrono::milliseconds delay, std::function<void()> work);

  // Returns when the thread has ended. Work can still be posted, and is never run.
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ordercast
