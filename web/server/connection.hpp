#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <boost/beast/core/flat_buffer.hpp>

#include "web/http/router.hpp"
#include "web/server/channel.hpp"
#include "web/server/rations.hpp"
#include "web/server/request_parser.hpp"

namespace ordercast {

// One client, served by one coroutine. It keeps a deadline and no timer: the listener looks at all
// deadlines once a second, which spares every request several timer calls.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  Connection(Socket socket, Router& router, Rations& rations)
      : channel_(std::move(socket)), router_(router), rations_(rations) {}

  // Without `tls`, in plain HTTP.
  Task<> serve(std::shared_ptr<boost::asio::ssl::context> tls);
  void enforce_deadline(Instant now);
  // Since when the client has kept it waiting; Instant::max() while a handler is at work.
  Instant waits_since() const { return resume_ ? Instant::max() : since_; }
  void close() { channel_.socket().close(); }
  // Closes now if it is between requests or streaming, and otherwise after the answer.
  void finish();
  // While it awaits a response, it and its coroutine own each other.
  void abandon() { resume_ = nullptr; }

 private:
  using Parser = RequestParser;
  using Shares = std::vector<Budget::Share>;

  enum class Next { request, pause, close };

  Task<Next> exchange();
  Task<HttpResponse> answer(Parser& parser);
  Task<std::optional<HttpResponse>> read_body(Parser& parser, Shares& room);
  Task<HttpResponse> check_key(const Parser& parser);
  Budget::Share make_room_for(HttpResponse& response);
  Task<> stream(const Parser& parser, HttpResponse first);
  auto send(std::string_view first, std::string_view second = {});
  Respond expect_response(Shares room = {});
  Task<HttpResponse> response();
  void complete(HttpResponse response);
  void line_up(HttpResponse& refusal, bool keep_alive);
  Task<> wait_for_turn();
  Task<> close_gently();
  void allow(std::chrono::seconds time, std::size_t body_bytes = 0);

  Channel channel_;
  Router& router_;
  Rations& rations_;
  boost::beast::flat_buffer buffer_;
  // Of the request that is being answered, once it has matched one.
  const Route* route_ = nullptr;
  // Set while it waits for a request's headers.
  const Parser* awaited_ = nullptr;
  Instant since_ = std::chrono::steady_clock::now();
  Instant deadline_ = since_ + limits::header_time;
  Backlog::Pass last_heard_ = 0;
  // After a 503, it is not read before this.
  Instant turn_;
  bool is_streaming_ = false;
  bool is_finishing_ = false;
  // Counts responses, so that one which comes after its deadline is not taken for the next.
  std::uint64_t exchange_ = 0;
  std::optional<HttpResponse> response_;
  std::move_only_function<void()> resume_;
};

}  // namespace ordercast
