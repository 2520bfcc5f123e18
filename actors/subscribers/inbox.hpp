#pragma once

#include <functional>
#include <memory>

#include "actors/core/core.hpp"

namespace ordercast {

// Applies the stored inbound events, and tries those again that came too early. It works only
// while this process is the writer. Safe to use from any thread.
class Inbox {
 public:
  Inbox(ActorRuntime& runtime, Core& core, const std::string& database_url,
        Clock clock = system_time);
  ~Inbox();

  // Calls `then`, on the inbox's thread and connection, once every event that is stored by now has
  // had its turn. `then` must not throw.
  void catch_up(std::function<void(Database&)> then);

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace ordercast
