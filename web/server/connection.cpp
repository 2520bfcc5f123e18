#include "web/server/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/core.h>

#include "web/http/problem.hpp"

namespace ordercast {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

Problem body_too_large(std::size_t limit) {
  return {413, "body_too_large", fmt::format("The body may be at most {} bytes.", limit)};
}

Problem unreadable(error_code error) {
  if (error == http::error::header_limit) {
    return {431, "headers_too_large",
            fmt::format("The headers may be at most {} bytes.", limits::header_bytes)};
  }
  return {400, "malformed_request", "This is not HTTP/1.1: " + error.message() + '.'};
}

HttpRequest request_from(const http::request_header<>& header) {
  HttpRequest request{std::string(header.method_string()), std::string(header.target())};
  request.headers.reserve(8);
  for (const auto& field : header) request.headers.emplace_back(field.name_string(), field.value());
  return request;
}

http::response<http::string_body> message_from(HttpResponse response, bool keep_alive) {
  http::response<http::string_body> message(http::status(response.status), 11,
                                            std::move(response.body));
  if (!message.body().empty()) {
    message.set(http::field::content_type,
                response.status >= 400 ? "application/problem+json" : "application/json");
  }
  if (response.status == 401) message.set(http::field::www_authenticate, "Bearer");
  if (response.status == 503) message.set(http::field::retry_after, "1");
  for (const auto& [name, value] : response.headers) message.set(name, value);
  if (!keep_alive) message.keep_alive(false);
  if (response.status != 204) message.content_length(message.body().size());
  return message;
}

}  // namespace

Task<> Connection::serve() {
  // Beast reads only 512 bytes at a time into an empty buffer.
  buffer_.reserve(2048);
  for (bool keep_alive = true; keep_alive;) {
    Parser parser;
    parser.header_limit(limits::header_bytes);
    // The limit depends on the route, so read_body sets it.
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    is_idle_ = true;
    allow(limits::idle_connection_time);
    const auto [error, size] = co_await http::async_read_header(socket_, buffer_, parser, or_error);
    if (error && !parser.got_some()) co_return;
    is_idle_ = false;

    allow(limits::request_time);
    HttpResponse response;
    try {
      if (error) throw unreadable(error);
      response = co_await answer(parser);
    } catch (const std::exception&) {
      response = response_to_current_exception();
    }
    if (response.next_piece) co_return co_await stream(std::move(response));
    keep_alive =
        parser.is_done() && parser.keep_alive() && parser.get().version() == 11 && !is_finishing_;
    auto message = message_from(std::move(response), keep_alive);
    if (parser.get().method() == http::verb::head) message.body().clear();
    allow(limits::request_time);
    co_await http::async_write(socket_, message, or_throw);
    if (!parser.is_done()) co_await close_gently();
    keep_alive = keep_alive && !is_finishing_;
  }
}

Task<HttpResponse> Connection::answer(Parser& parser) {
  HttpRequest request = request_from(parser.get());
  const Route& route = router_.match(request);
  if (!parser.is_done()) co_await read_body(parser, route.body_bytes);
  request.body = std::move(parser.get().body());
  allow(limits::request_time);
  router_.dispatch(route, std::move(request), expect_response());
  co_return co_await response();
}

Task<> Connection::read_body(Parser& parser, std::size_t limit) {
  if (parser.content_length().value_or(0) > limit) throw body_too_large(limit);
  parser.body_limit(limit);
  if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue")) {
    const http::response<http::string_body> go_on(http::status::continue_, 11);
    co_await http::async_write(socket_, go_on, or_error);
  }
  // Reads a large body in large pieces, and bounds a chunk header that never ends.
  constexpr std::size_t piece_bytes = 64 * 1024;
  buffer_.max_size(2 * piece_bytes);
  buffer_.reserve(std::min<std::size_t>(parser.content_length().value_or(0), piece_bytes));
  const auto [error, size] = co_await http::async_read(socket_, buffer_, parser, or_error);
  if (error == http::error::body_limit) throw body_too_large(limit);
  if (error) throw unreadable(error);
}

// The body ends when the connection does.
Task<> Connection::stream(HttpResponse first) {
  const auto next_piece = std::move(first.next_piece);
  auto message = message_from(std::move(first), false);
  message.content_length(boost::none);
  is_streaming_ = true;
  co_await http::async_write(socket_, message, or_throw);
  while (!is_finishing_) {
    allow(limits::request_time);
    next_piece(expect_response());
    const HttpResponse piece = co_await response();
    if (piece.status != 200) co_return;
    allow(limits::request_time);
    co_await asio::async_write(socket_, asio::buffer(piece.body), or_throw);
  }
}

Respond Connection::expect_response() {
  return [known = weak_from_this(), loop = socket_.get_executor(),
          exchange = exchange_](HttpResponse response) {
    asio::post(loop, [known, exchange, response = std::move(response)]() mutable {
      const auto connection = known.lock();
      if (connection && connection->exchange_ == exchange)
        connection->complete(std::move(response));
    });
  };
}

Task<HttpResponse> Connection::response() {
  co_await asio::async_initiate<decltype(or_throw), void()>(
      [this]<class Handler>(Handler handler) {
        resume_ = [shared = std::make_shared<Handler>(std::move(handler))] {
          std::move (*shared)();
        };
      },
      or_throw);
  co_return *std::exchange(response_, std::nullopt);
}

void Connection::complete(HttpResponse response) {
  ++exchange_;
  response_ = std::move(response);
  if (resume_) std::exchange(resume_, nullptr)();
}

// Closing with unread input would reset the connection, and the client might not see the answer.
Task<> Connection::close_gently() {
  socket_.shutdown(Socket::shutdown_send);
  allow(std::chrono::seconds(2));
  buffer_.clear();
  for (error_code error; !error;) {
    std::tie(error, std::ignore) =
        co_await socket_.async_read_some(buffer_.prepare(65536), or_error);
  }
}

void Connection::allow(std::chrono::seconds time) {
  deadline_ = std::chrono::steady_clock::now() + time;
}

void Connection::enforce_deadline() {
  if (std::chrono::steady_clock::now() < deadline_) return;
  if (!resume_) return socket_.close();
  complete(Problem(503, "timed_out",
                   "There was no answer in time. The request may still take effect; send it again "
                   "with the same Idempotency-Key.")
               .response());
}

void Connection::finish() {
  is_finishing_ = true;
  if (is_streaming_ || (is_idle_ && buffer_.size() == 0)) socket_.close();
  if (is_streaming_ && resume_) complete({503});
}

}  // namespace ordercast
