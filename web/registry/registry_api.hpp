#pragma once

#include "actors/webhooks/relay.hpp"
#include "web/http/route.hpp"

namespace ordercast {

// /registry and /asyncapi.json. They run on a thread of their own, so that comparing large schemas
// holds up no other request.
class RegistryApi {
 public:
  // `source` is the CloudEvents source, and `version` the program's.
  RegistryApi(Relay& relay, const std::string& database_url, std::string source,
              std::string version)
      : relay_(relay),
        source_(std::move(source)),
        version_(std::move(version)),
        pool_(database_url, 1) {}

  Routes routes();

 private:
  Relay& relay_;
  std::string source_;
  std::string version_;
  DatabasePool pool_;
};

}  // namespace ordercast
