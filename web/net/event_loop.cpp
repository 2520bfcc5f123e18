#include "web/net/event_loop.hpp"

#include <thread>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace ordercast {

namespace asio = boost::asio;

struct EventLoop::Parts {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{context.get_executor()};
  std::thread thread{[this] { context.run(); }};
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {}

EventLoop::~EventLoop() {
  stop();
}

asio::io_context& EventLoop::context() {
  return parts_->context;
}

void EventLoop::post(std::function<void()> work) {
  asio::post(context(), std::move(work));
}

void EventLoop::post_after(std::chrono::milliseconds delay, std::function<void()> work) {
  auto timer = std::make_shared<asio::steady_timer>(context(), delay);
  timer->async_wait([timer, work = std::move(work)](const auto&) { work(); });
}

void EventLoop::stop() {
  context().stop();
  if (parts_->thread.joinable()) parts_->thread.join();
}

}  // namespace ordercast
