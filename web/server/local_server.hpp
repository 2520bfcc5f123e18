#pragma once

#include "web/server/http_server.hpp"

namespace ordercast {

// A server with a thread of its own, for routes that need no key: a receiver of webhooks.
class LocalServer {
 public:
  LocalServer(const std::string& address, Routes routes)
      : router_(std::move(routes), "", ""), server_(loop_, address) {
    server_.serve(router_);
  }
  ~LocalServer() { loop_.stop(); }

  std::string url() const { return server_.url(); }

 private:
  Router router_;
  EventLoop loop_;
  HttpServer server_;
};

}  // namespace ordercast
