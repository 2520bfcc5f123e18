#pragma once

#include <mutex>
#include <string>

#include "web/server/local_server.hpp"

namespace ordercast {

// A webhook receiver that verifies each signature and prints each event.
class PrintingReceiver {
 public:
  PrintingReceiver(const std::string& address, bool prints_json);

  std::string url() const { return server_.url(); }
  // Runs `obtain` and takes the secret from it. A delivery that comes meanwhile waits.
  void trust(const std::function<std::string()>& obtain);

 private:
  HttpResponse receive(const HttpRequest& request);

  bool prints_json_;
  std::mutex mutex_;
  std::string secret_;
  LocalServer server_;
};

}  // namespace ordercast
