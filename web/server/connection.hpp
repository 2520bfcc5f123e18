#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "web/http/router.hpp"
#include "web/net/coroutines.hpp"

namespace ordercast {

// One client, served by one coroutine. It keeps a deadline and no timer: the listener looks at all
// deadlines once a second, which spares every request several timer calls.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Router& router) : socket_(std::move(socket)), router_(router) {}

  Task<> serve();
  void enforce_deadline();
  // Closes now if it is between requests or streaming, and otherwise after the answer.
  void finish();

 private:
  using Parser = boost::beast::http::request_parser<boost::beast::http::string_body>;

  Task<HttpResponse> answer(Parser& parser);
  Task<> read_body(Parser& parser, std::size_t limit);
  Task<> stream(HttpResponse first);
  Respond expect_response();
  Task<HttpResponse> response();
  void complete(HttpResponse response);
  Task<> close_gently();
  void allow(std::chrono::seconds time);

  Socket socket_;
  Router& router_;
  boost::beast::flat_buffer buffer_;
  std::chrono::steady_clock::time_point deadline_;
  bool is_idle_ = true;
  bool is_streaming_ = false;
  bool is_finishing_ = false;
  // Counts responses, so that one which comes after its deadline is not taken for the next.
  std::uint64_t exchange_ = 0;
  std::optional<HttpResponse> response_;
  std::function<void()> resume_;
};

}  // namespace ordercast
