#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "web/client/address_rule.hpp"
#include "web/http/message.hpp"
#include "web/net/event_loop.hpp"

namespace ordercast {

// An http or https URL, taken apart.
struct Url {
  // Throws InvalidValue.
  explicit Url(std::string_view text);

  bool is_secure;
  // A name or an address, without brackets.
  std::string host;
  std::uint16_t port;
  // As the Host header has it.
  std::string authority;
  // The path and query.
  std::string target;
};

struct ClientRequest {
  std::string method;
  Url url;
  NamedValues headers;
  std::string body;
  // For the whole exchange; when the body is streamed, for each piece of it.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Reading stops there, and the response counts as complete.
  std::size_t reply_bytes = std::size_t{64} * 1024 * 1024;
  // If set, gets the body of a 200 piece by piece in place of the response.
  std::function<void(std::string_view)> on_piece;
};

struct ClientResponse {
  // Zero if no response came; `error` then says why.
  int status = 0;
  std::string error;
  NamedValues headers;
  std::string body;
};

// An HTTP/1.1 client that keeps connections alive and follows no redirect. It checks every address
// that it connects to against its rule, and verifies certificates and host names.
// Safe to use from any thread.
class HttpClient {
 public:
  // `ca_file`, unless empty, names PEM certificates to trust beside the system's.
  explicit HttpClient(AddressRule rule = AddressRule::allowing_everything(),
                      const std::string& ca_file = "");
  ~HttpClient();

  // The client's own thread, on which `done` is called.
  EventLoop& loop();
  const AddressRule& rule() const;

  // A request on a connection that turns out to be closed is sent again on a new one.
  void send(ClientRequest request, std::function<void(ClientResponse)> done);
  // Blocks, so it is not for the client's own thread.
  ClientResponse call(ClientRequest request);

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace ordercast
