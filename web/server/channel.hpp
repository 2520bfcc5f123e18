#pragma once

#include <memory>
#include <utility>

#include <boost/asio/ssl/context.hpp>
#include <boost/beast/ssl/ssl_stream.hpp>

#include "web/net/coroutines.hpp"

namespace ordercast {

// A client's socket, with or without TLS, as one stream for Beast to read and write.
class Channel {
 public:
  using executor_type = Executor;

  explicit Channel(Socket socket) : socket_(std::move(socket)) {}

  Socket& socket() { return socket_; }
  Executor get_executor() { return socket_.get_executor(); }

  Task<> start_tls(boost::asio::ssl::context& context) {
    secure_ = std::make_unique<boost::beast::ssl_stream<Socket&>>(socket_, context);
    co_await secure_->async_handshake(boost::asio::ssl::stream_base::server, or_throw);
  }

  // Without this, a TLS client takes the end of the connection for a truncation.
  Task<> end_tls() {
    if (secure_) co_await secure_->async_shutdown(or_error);
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (secure_) return secure_->async_read_some(buffers, std::forward<Handler>(handler));
    socket_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (secure_) return secure_->async_write_some(buffers, std::forward<Handler>(handler));
    socket_.async_write_some(buffers, std::forward<Handler>(handler));
  }

 private:
  Socket socket_;
  std::unique_ptr<boost::beast::ssl_stream<Socket&>> secure_;
};

}  // namespace ordercast
