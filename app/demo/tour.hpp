#pragma once

#include <chrono>
#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "app/clients/service_client.hpp"

namespace ordercast::demo {

// The time since the demo began.
using Moment = std::chrono::milliseconds;
constexpr Moment tick{100};
// The sale and the outage come round again, for whoever looks later.
constexpr Moment round_length = std::chrono::minutes(2);

// What the demo's characters share: the public API, and a voice in the terminal.
class Tour {
 public:
  using Then = std::function<void(int status, const nlohmann::json& body)>;

  explicit Tour(ApiAddress service) : client_(std::move(service)) {}

  // Waits for the answer, which must be a success.
  nlohmann::json call(const std::string& method, const std::string& path,
                      const nlohmann::json& body);
  // Does not wait, so an actor that the visitor has paused holds up only those who need it.
  void post(const std::string& path, const nlohmann::json& body, Then then = nullptr);

  // Prints a line, and the console's page that shows it.
  void tell(const std::string& news, const std::string& page) const;

 private:
  ServiceClient client_;
};

}  // namespace ordercast::demo
