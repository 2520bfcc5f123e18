#include "web/server/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <fmt/core.h>

#include "web/http/problem.hpp"
#include "web/server/response_head.hpp"

namespace ordercast {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;

// Beast reads only 512 bytes at a time into an empty buffer.
constexpr std::size_t usual_buffer_bytes = 2048;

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

}  // namespace

auto Connection::send(std::string_view first, std::string_view second) {
  return asio::async_write(channel_, std::array{asio::buffer(first), asio::buffer(second)},
                           or_throw);
}

Task<> Connection::serve(std::shared_ptr<asio::ssl::context> tls) {
  if (tls) {
    // A client that sends nothing costs no TLS buffers.
    co_await channel_.socket().async_wait(Socket::wait_read, or_throw);
    co_await channel_.start_tls(*tls);
  }
  for (Next next = Next::request; next != Next::close && !is_finishing_;) {
    next = co_await exchange();
    if (next == Next::pause) co_await wait_for_turn();
  }
  allow(std::chrono::seconds(2));
  co_await channel_.end_tls();
}

// One request and its response.
Task<Connection::Next> Connection::exchange() {
  if (buffer_.capacity() > usual_buffer_bytes) buffer_.shrink_to_fit();
  buffer_.reserve(usual_buffer_bytes);
  Parser parser;
  parser.header_limit(limits::header_bytes);
  // The limit depends on the route, so read_body sets it.
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  route_ = nullptr;
  awaited_ = &parser;
  allow(limits::idle_connection_time);
  const auto [error, size] = co_await http::async_read_header(channel_, buffer_, parser, or_error);
  awaited_ = nullptr;
  if (error && !parser.got_some()) co_return Next::close;

  HttpResponse response;
  try {
    if (error) throw unreadable(error);
    response = co_await answer(parser);
  } catch (const std::exception&) {
    response = response_to_current_exception();
  }
  if (response.next_piece && !parser.is_head) {
    co_await stream(parser, std::move(response));
    co_return Next::close;
  }
  const bool keep_alive =
      parser.is_done() && parser.keep_alive() && parser.is_http_1_1 && !is_finishing_;
  Budget::Share room = make_room_for(response);
  if (response.status == 503) line_up(response, keep_alive);
  const std::string head = response_head(response, keep_alive);
  if (parser.is_head) response.body.clear();
  allow(limits::request_time, response.body.size());
  co_await send(head, response.body);
  if (!parser.is_done()) co_await close_gently();
  if (!keep_alive) co_return Next::close;
  co_return response.status == 503 ? Next::pause : Next::request;
}

Task<HttpResponse> Connection::answer(Parser& parser) {
  HttpRequest& request = parser.request;
  route_ = &router_.match(request);
  Shares room;
  if (!parser.is_done()) {
    std::optional<HttpResponse> refusal = co_await read_body(parser, room);
    if (refusal) {
      std::string().swap(request.body);
      co_return std::move(*refusal);
    }
  }
  allow(limits::request_time);
  request.is_excess = rations_.is_excess(last_heard_, since_);
  router_.dispatch(*route_, std::move(request), expect_response(std::move(room)));
  co_return co_await response();
}

// A large body is read only for a caller whose key is good, and only if there is room for it.
Task<std::optional<HttpResponse>> Connection::read_body(Parser& parser, Shares& room) {
  const std::size_t declared = parser.content_length().value_or(0);
  if (declared > route_->body_bytes) co_return body_too_large(route_->body_bytes).response();
  parser.body_limit(route_->body_bytes);
  parser.eager(true);
  // Reads a large body in large pieces, and bounds a chunk header that never ends.
  constexpr std::size_t piece_bytes = 64 * 1024;
  buffer_.max_size(limits::header_bytes + piece_bytes);
  const std::string* expected = find_value(parser.request.headers, "Expect");
  bool awaits_leave = expected != nullptr && boost::beast::iequals(*expected, "100-continue");
  allow(limits::request_time, declared);

  for (std::size_t covered = 0; !parser.is_done();) {
    const std::size_t held = std::max(declared, parser.request.body.capacity());
    if (held > std::max(covered, limits::small_body_bytes)) {
      if (covered == 0) {
        HttpResponse verdict = co_await check_key(parser);
        if (verdict.status != 200) co_return verdict;
      }
      Budget& budget = route_->scope ? rations_.requests : rations_.keyless_requests;
      if (!room.emplace_back(budget.take(held - covered))) co_return overloaded().response();
      covered = held;
      buffer_.reserve(std::min(held, piece_bytes));
    }
    if (std::exchange(awaits_leave, false)) co_await send("HTTP/1.1 100 Continue\r\n\r\n");
    // A small body comes with its headers, and need not wait for another turn of the loop.
    error_code error;
    if (declared > 0 && declared <= buffer_.size()) {
      buffer_.consume(parser.put(buffer_.data(), error));
    } else {
      std::tie(error, std::ignore) =
          co_await http::async_read_some(channel_, buffer_, parser, or_error);
    }
    if (error == http::error::body_limit) co_return body_too_large(route_->body_bytes).response();
    if (error) co_return unreadable(error).response();
  }
  co_return std::nullopt;
}

Task<HttpResponse> Connection::check_key(const Parser& parser) {
  router_.check_key(*route_, parser.authorization, expect_response());
  co_return co_await response();
}

// While slow readers hold too much, a large answer to a read gives way to a refusal. The answer to
// a change is small, and is never withheld.
Budget::Share Connection::make_room_for(HttpResponse& response) {
  if (response.body.size() <= limits::small_body_bytes || route_ == nullptr) return nullptr;
  Budget::Share room = rations_.responses.take(response.body.size());
  if (!room && (route_->method == "GET" || route_->scope == Scope::read)) {
    std::string().swap(response.body);
    response = overloaded().response();
  }
  return room;
}

// The body ends when the connection does. A key that is revoked meanwhile gets no further piece.
Task<> Connection::stream(const Parser& parser, HttpResponse first) {
  const std::string head = response_head(first, false);
  is_streaming_ = true;
  co_await send(head, first.body);
  while (!is_finishing_) {
    allow(limits::request_time);
    first.next_piece(expect_response());
    HttpResponse piece = co_await response();
    const Budget::Share room = make_room_for(piece);
    if (piece.status != 200 || is_finishing_) co_return;
    const HttpResponse verdict = co_await check_key(parser);
    if (verdict.status != 200) co_return;
    allow(limits::request_time, piece.body.size());
    co_await send(piece.body);
  }
}

// The body's room is held for as long as anything might still respond, because that long the body
// may be waiting in a queue, also after this connection has given up on it.
Respond Connection::expect_response(Shares room) {
  response_.reset();
  return [known = weak_from_this(), loop = channel_.get_executor(), exchange = exchange_,
          room = std::move(room)](HttpResponse response) {
    // A handler that answers before it returns, as with a refusal, is spared a turn of the loop.
    const auto caller = loop.running_in_this_thread() ? known.lock() : nullptr;
    if (caller && caller->exchange_ == exchange && !caller->resume_) {
      return caller->complete(std::move(response));
    }
    asio::post(loop, [known, exchange, response = std::move(response)]() mutable {
      const auto connection = known.lock();
      if (connection && connection->exchange_ == exchange)
        connection->complete(std::move(response));
    });
  };
}

Task<HttpResponse> Connection::response() {
  if (response_) co_return *std::exchange(response_, std::nullopt);
  co_await asio::async_initiate<decltype(or_throw), void()>(
      [this](auto handler) { resume_ = std::move(handler); }, or_throw);
  co_return *std::exchange(response_, std::nullopt);
}

void Connection::complete(HttpResponse response) {
  ++exchange_;
  response_ = std::move(response);
  if (resume_) std::exchange(resume_, nullptr)();
}

void Connection::line_up(HttpResponse& refusal, bool keep_alive) {
  const RefusalPace::Turn turn = keep_alive ? rations_.turn_after_refusal() : RefusalPace::Turn();
  // Connections that wake together share one timer call and warm caches.
  using Fiftieths = std::chrono::duration<std::int64_t, std::ratio<1, 50>>;
  turn_ = std::chrono::floor<Fiftieths>(turn.start);
  refusal.headers.emplace_back("Retry-After", std::to_string(turn.retry_after.count()));
}

Task<> Connection::wait_for_turn() {
  if (turn_ <= std::chrono::steady_clock::now()) co_return;
  asio::steady_timer pause(channel_.get_executor(), turn_);
  co_await pause.async_wait(or_throw);
}

// Closing with unread input would reset the connection, and the client might not see the answer.
Task<> Connection::close_gently() {
  channel_.socket().shutdown(Socket::shutdown_send);
  allow(std::chrono::seconds(2));
  // Nothing reads it, so all of a thread's connections can share it.
  static thread_local std::array<char, 65536> discarded;
  for (error_code error; !error;) {
    std::tie(error, std::ignore) =
        co_await channel_.socket().async_read_some(asio::buffer(discarded), or_error);
  }
}

void Connection::allow(std::chrono::seconds time, std::size_t body_bytes) {
  since_ = std::chrono::steady_clock::now();
  deadline_ = since_ + time + std::chrono::seconds(body_bytes / limits::slowest_bytes_per_second);
}

void Connection::enforce_deadline(Instant now) {
  if (awaited_ != nullptr && awaited_->got_some()) {
    deadline_ = std::min<Instant>(deadline_, now + limits::header_time);
  }
  if (now < deadline_) return;
  if (!resume_) return close();
  complete(Problem(503, "timed_out",
                   "There was no answer in time. The request may still take effect; send it again "
                   "with the same Idempotency-Key.")
               .response());
}

void Connection::finish() {
  is_finishing_ = true;
  const bool is_between_requests = exchange_ == 0 ? route_ == nullptr : awaited_ != nullptr;
  if (is_streaming_ || (is_between_requests && buffer_.size() == 0)) close();
  if (is_streaming_ && resume_) complete({503});
}

}  // namespace ordercast
