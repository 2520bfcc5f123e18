#pragma once

#include <memory>
#include <string>

#include "web/http/router.hpp"
#include "web/net/event_loop.hpp"

namespace ordercast {

// PEM files. Without them the server speaks plain HTTP.
struct TlsFiles {
  // The server's own first, and then any intermediates.
  std::string certificate;
  std::string key;
};

// An HTTP/1.1 server on an event loop. The loop must be stopped before the server is destroyed.
class HttpServer {
 public:
  // Binds HOST:PORT at once, so that a busy port is reported before anything else is started.
  // Port 0 picks a free one.
  HttpServer(EventLoop& loop, const std::string& address, const TlsFiles& tls = {});
  ~HttpServer();

  // Such as http://127.0.0.1:8420.
  std::string url() const;

  void serve(Router& router);

  // Takes no more requests, and returns when those in progress are answered or
  // limits::drain_time has passed.
  void drain();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace ordercast
