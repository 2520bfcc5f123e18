#pragma once

#include <memory>
#include <optional>

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/ssl/ssl_stream.hpp>

#include "web/client/http_client.hpp"
#include "web/client/name_lookups.hpp"
#include "web/net/coroutines.hpp"

namespace ordercast {

// One outgoing connection. Like a server's connection it keeps a deadline and no timer.
class Link {
 public:
  explicit Link(const Executor& executor) : socket_(executor), lookup_ended_(executor) {}

  // Both throw on failure. `exchange` fills in as much of the response as has come.
  Task<> connect(const Url& url, NameLookups& names, const AddressRule& rule,
                 boost::asio::ssl::context& tls);
  Task<> exchange(const ClientRequest& request, ClientResponse& response);

  bool can_be_reused() const { return can_be_reused_ && socket_.is_open(); }
  bool has_timed_out() const { return has_timed_out_; }
  void allow(std::chrono::milliseconds time) {
    deadline_ = std::chrono::steady_clock::now() + time;
  }
  void enforce_deadline();

 private:
  Task<std::vector<std::string>> addresses_of(const std::string& name, NameLookups& names);
  template <class Stream>
  Task<> exchange_on(Stream& stream, const ClientRequest& request, ClientResponse& response);

  Socket socket_;
  // Never runs out: the answer or the deadline cancels it.
  boost::asio::steady_timer lookup_ended_;
  std::optional<boost::beast::ssl_stream<Socket&>> secure_;
  boost::beast::flat_buffer buffer_;
  std::chrono::steady_clock::time_point deadline_;
  bool can_be_reused_ = false;
  bool has_timed_out_ = false;
};

}  // namespace ordercast
